// One of the level sheets that a bank of fog is stacked from. With a tag, it is a waterfall's spray.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_functions::get_tag,
    mesh_view_bindings::{globals, view},
    pbr_fragment::pbr_input_from_vertex_output,
    view_transformations::depth_ndc_to_view_z,
}
#ifdef DEPTH_PREPASS
#import bevy_pbr::prepass_utils::prepass_depth
#endif
#import underhush::lamplight::shade
#import underhush::noise::noise

const ALBEDO: vec3<f32> = vec3(0.2, 0.25, 0.3);
// What shows of it where no light falls.
const PALLOR: vec3<f32> = vec3(0.006, 0.009, 0.013);
const SPRAY_GAIN: f32 = 3.0;
const OPACITY: f32 = 0.2;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let is_spray = get_tag(in.instance_index) > 0u;
    let at = in.world_position.xyz * vec3(1.0, 2.5, 1.0);
    let wind = vec3(0.11, 0.03, 0.06) * globals.time;
    let billow = 0.65 * noise(at * 0.55 + wind) + 0.35 * noise(at * 1.7 - wind * 1.6);

    var surface = pbr_input_from_vertex_output(in, true, false);
    // Droplets face every way, and a sheet that is seen edge on would show as a line.
    surface.N = normalize(vec3(0.0, 1.0, 0.0) + surface.V * 0.7);
    surface.material.base_color = vec4(ALBEDO * select(1.0, SPRAY_GAIN, is_spray), 1.0);
    surface.material.perceptual_roughness = 1.0;
    let rim = smoothstep(vec2(0.0), vec2(0.22), min(in.uv, 1.0 - in.uv));
    let near = smoothstep(0.5, 2.0, distance(in.world_position.xyz, view.world_position));
    var facing = smoothstep(0.0, 0.06, abs(surface.V.y));
#ifdef DEPTH_PREPASS
    // Or each sheet would meet a pillar in a line.
    let behind = depth_ndc_to_view_z(in.position.z) - depth_ndc_to_view_z(max(prepass_depth(in.position, 0u), 1e-6));
    facing *= smoothstep(0.0, select(1.0, 0.2, is_spray), behind);
#endif
    return vec4(shade(surface, PALLOR).rgb, OPACITY * smoothstep(0.3, 0.8, billow) * rim.x * rim.y * near * facing);
}
