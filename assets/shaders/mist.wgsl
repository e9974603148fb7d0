// One of the level sheets that a bank of fog or spray is stacked from.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, view},
    pbr_fragment::pbr_input_from_vertex_output,
    view_transformations::depth_ndc_to_view_z,
}
#ifdef DEPTH_PREPASS
#import bevy_pbr::prepass_utils::prepass_depth
#endif
#import underhush::lamplight::shade
#import underhush::noise::noise

struct Mist {
    albedo: vec4<f32>,
    softness: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> mist: Mist;

// What shows of it where no light falls.
const PALLOR: vec3<f32> = vec3(0.006, 0.009, 0.013);
const OPACITY: f32 = 0.2;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz * vec3(1.0, 2.5, 1.0);
    let wind = vec3(0.11, 0.03, 0.06) * globals.time;
    let billow = 0.65 * noise(at * 0.55 + wind) + 0.35 * noise(at * 1.7 - wind * 1.6);

    var surface = pbr_input_from_vertex_output(in, true, false);
    // Droplets face every way, and a sheet that is seen edge on would show as a line.
    surface.N = normalize(vec3(0.0, 1.0, 0.0) + surface.V * 0.7);
    surface.material.base_color = mist.albedo;
    surface.material.perceptual_roughness = 1.0;
    let rim = smoothstep(vec2(0.0), vec2(0.22), min(in.uv, 1.0 - in.uv));
    let near = smoothstep(0.5, 2.0, distance(in.world_position.xyz, view.world_position));
    var facing = smoothstep(0.0, 0.06, abs(surface.V.y));
#ifdef DEPTH_PREPASS
    let behind = depth_ndc_to_view_z(in.position.z) - depth_ndc_to_view_z(max(prepass_depth(in.position, 0u), 1e-6));
    facing *= smoothstep(0.0, mist.softness, behind);
#endif
    return vec4(shade(surface, PALLOR).rgb, OPACITY * smoothstep(0.3, 0.8, billow) * rim.x * rim.y * near * facing);
}
