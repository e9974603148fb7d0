// A ball of dust or spray, which thins to nothing at its edge.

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

struct Billow {
    albedo: vec4<f32>,
    churn: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> billow: Billow;

const THICKEST: f32 = 255.0;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let normal = normalize(in.world_normal);
    let roll = vec3(0.0, billow.churn * globals.time, 0.0);
    let curls = 0.6 * noise(normal * 2.2 + at * 0.8 + roll) + 0.4 * noise(normal * 5.5 + at * 2.0 - roll);

    var surface = pbr_input_from_vertex_output(in, true, false);
    var thickness = smoothstep(0.0, 1.0, dot(normal, surface.V) * 1.1 - 1.5 * (1.0 - curls) + 0.3) * 0.7;
    thickness *= f32(get_tag(in.instance_index)) / THICKEST * smoothstep(0.2, 1.0, distance(at, view.world_position));
#ifdef DEPTH_PREPASS
    // Or it would meet the rock in a line.
    let behind = depth_ndc_to_view_z(in.position.z) - depth_ndc_to_view_z(max(prepass_depth(in.position, 0u), 1e-6));
    thickness *= smoothstep(0.0, 0.3, behind);
#endif
    surface.N = normalize(surface.V + 0.5 * normal);
    surface.material.base_color = vec4(billow.albedo.rgb * (0.2 + 1.6 * curls), 1.0);
    surface.material.perceptual_roughness = 1.0;
    return vec4(shade(surface, vec3(0.0)).rgb, thickness);
}
