// Everything that is modelled: its colours are baked into its vertices, and its grain is added here.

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
    veins: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> prop: Prop;

const POLISH: f32 = 0.35;

// Cycles to the metre, and the share of the grain that each has.
const OCTAVES: vec3<f32> = vec3(38.0, 120.0, 370.0);
const SHARES: vec3<f32> = vec3(0.65, 0.85, 0.8);

struct Grain {
    // About 0.
    height: f32,
    // Added to the normal, in world space.
    tilt: vec3<f32>,
}

// Pits, pores and fibre, at a place in the model. Each octave fades before it would shimmer.
fn grain_at(at: vec3<f32>) -> Grain {
    let pixel = max(vec2(length(dpdx(at)), length(dpdy(at))), vec2(1e-6));
    let shown = SHARES * (1.0 - smoothstep(vec3(0.35), vec3(0.9), OCTAVES * max(pixel.x, pixel.y)));
    // Askew, or the noise's own lattice would show along a beam.
    let askew = at * mat3x3(0.6, 0.48, -0.64, 0.0, 0.8, 0.6, 0.8, -0.36, 0.48);
    let heights = vec3(noise(askew * OCTAVES.x), noise(askew.yzx * OCTAVES.y), noise(askew.zxy * OCTAVES.z)) - 0.5;
    let slope = vec2(dot(dpdx(heights), shown / OCTAVES), dot(dpdy(heights), shown / OCTAVES)) / pixel;
    return Grain(dot(heights, shown), view.world_from_view[1].xyz * slope.y - view.world_from_view[0].xyz * slope.x);
}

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
    let roughness = mix(in.color.a, POLISH, prop.glow.a);
    let grain = grain_at(vec3(in.uv, in.uv_b.x));
    // Glass and crystal have none.
    let coarse = smoothstep(0.12, 0.45, roughness) * (1.0 - prop.clarity);
    let albedo = in.color.rgb * (1.0 + 0.85 * coarse * grain.height);
    surface.N = normalize(surface.N + 0.5 * coarse * grain.tilt);
    surface.material.base_color = vec4(albedo * sqrt(prop.gain) * (1.0 - 0.6 * prop.clarity), 1.0);
    surface.material.perceptual_roughness = saturate(roughness - 0.2 * coarse * grain.height);
    var glow = in.color.a;
    if prop.clarity > 0.0 {
        glow = mix(glow, (0.25 + 0.55 * prop.clarity + prop.veins * glow) * inner_light(surface.world_position.xyz, surface.N, surface.V), prop.clarity);
    }
    var color = shade_with_gain(surface, prop.glow.rgb * glow, sqrt(prop.gain));
#ifdef BLEND_PREMULTIPLIED_ALPHA
    color.a = 0.0;
#endif
    return color;
}
