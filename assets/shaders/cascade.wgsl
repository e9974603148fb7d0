// One of the nested sleeves that a waterfall is made of. Its UVs run round it and up it.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_functions::get_world_from_local,
    mesh_view_bindings::globals,
    pbr_fragment::pbr_input_from_vertex_output,
}
#import underhush::lamplight::shade
#import underhush::noise::noise

const FOAM: vec3<f32> = vec3(0.3, 0.42, 0.5);
const SPEED: f32 = 6.0;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz + vec3(0.0, globals.time * SPEED, 0.0);
    // It leaves the roof in ropes, and has broken into drops by its foot.
    let ropes = noise(at * vec3(14.0, 0.45, 14.0));
    let drops = noise(at * vec3(45.0, 5.0, 45.0));
    let water = mix(ropes, drops, mix(0.7, 0.4, in.uv.y));

    var surface = pbr_input_from_vertex_output(in, true, false);
    // Gouts of it make its outline ragged.
    let gouts = noise(at * vec3(2.5, 0.55, 2.5));
    let edge = smoothstep(0.0, 0.4, abs(dot(normalize(in.world_normal), surface.V)) - 0.85 * gouts * gouts - 0.2 * drops);
    // It is lost in its own spray, or it would meet the pool in a line.
    let metres_up = in.uv.y * get_world_from_local(in.instance_index)[1].y;
    let foot = smoothstep(0.0, 0.7, metres_up - 0.5 * ropes);
    surface.N = normalize(surface.V + (drops - 0.5) * in.world_normal);
    surface.material.base_color = vec4(FOAM * (0.5 + water), 1.0);
    surface.material.perceptual_roughness = 0.5;
    return vec4(shade(surface, vec3(0.0)).rgb, (0.04 + 0.55 * smoothstep(0.5, 0.9, water)) * edge * foot);
}
