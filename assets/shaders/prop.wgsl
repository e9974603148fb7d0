// Everything that is modelled: its colours are baked into its vertices.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::view,
    pbr_fragment::pbr_input_from_vertex_output,
}
#import underhush::lamplight::shade

struct Prop {
    glow: vec4<f32>,
    true_scale: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> prop: Prop;

const POLISH: f32 = 0.35;
// What is held lies outside the beam, where it would be too dark to make out.
const HELD_GAIN: f32 = 6.0;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_vertex_output(in, is_front, false);
    let from_eye = in.world_position.xyz - view.world_position;
    surface.world_position = vec4(view.world_position + from_eye * prop.true_scale, 1.0);
    surface.material.base_color = vec4(in.color.rgb * select(1.0, HELD_GAIN, prop.true_scale > 1.0), 1.0);
    surface.material.perceptual_roughness = mix(in.color.a, POLISH, prop.glow.a);
    return shade(surface, prop.glow.rgb * in.color.a);
}
