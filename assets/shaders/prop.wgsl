// Everything that is modelled: its colours are baked into its vertices.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::view,
    pbr_fragment::pbr_input_from_vertex_output,
}
#import underhush::lamplight::shade_with_gain
#import underhush::noise::noise

struct Prop {
    glow: vec4<f32>,
    true_scale: f32,
    gain: f32,
    clarity: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> prop: Prop;

const POLISH: f32 = 0.35;

// How much of its glow shows through a clear body: at its edges, on some facets, and in its flaws.
fn inner_light(at: vec3<f32>, normal: vec3<f32>, to_eye: vec3<f32>) -> f32 {
    let edge = pow(1.0 - saturate(dot(normal, to_eye)), 3.0);
    let within = refract(-to_eye, normal, 0.65);
    let facet = noise(within * 3.0);
    let flaws = exp(-16.0 * abs(noise((at + within * 0.2) * 6.0) - 0.5));
    return 0.9 * edge + 1.1 * facet * facet * facet + 0.4 * flaws;
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_vertex_output(in, is_front, false);
    let from_eye = in.world_position.xyz - view.world_position;
    surface.world_position = vec4(view.world_position + from_eye * prop.true_scale, 1.0);
    surface.material.base_color = vec4(in.color.rgb * sqrt(prop.gain) * (1.0 - 0.6 * prop.clarity), 1.0);
    surface.material.perceptual_roughness = mix(in.color.a, POLISH, prop.glow.a);
    var glow = in.color.a;
    if prop.clarity > 0.0 {
        glow = mix(glow, (0.25 + 0.55 * prop.clarity + mix(9.0, 2.4, prop.clarity) * glow) * inner_light(surface.world_position.xyz, surface.N, surface.V), prop.clarity);
    }
    var color = shade_with_gain(surface, prop.glow.rgb * glow, sqrt(prop.gain));
#ifdef BLEND_PREMULTIPLIED_ALPHA
    color.a = 0.0;
#endif
    return color;
}
