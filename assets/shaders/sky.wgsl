// The sky over the camp: a moon, stars and slow cloud, or a dawn.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, view},
}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::{screen_space_dither, tone_mapping}
#endif
#import underhush::noise::noise

struct Sky {
    // The colour that the land fades to. Its alpha is 0 by night, and 1 at dawn.
    haze: vec4<f32>,
    zenith: vec4<f32>,
    // Of the moon or the sun.
    light: vec4<f32>,
    toward_light: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sky: Sky;

// In radians: larger than life, as it is remembered.
const DISC: f32 = 0.03;
const GALAXY_POLE: vec3<f32> = vec3(0.62, 0.42, -0.66);

fn billows(at: vec3<f32>) -> f32 {
    return 0.5 * noise(at) + 0.27 * noise(at * 2.1) + 0.15 * noise(at * 4.3) + 0.08 * noise(at * 9.1);
}

// One to a cell, for a `share` of the cells. None is drawn finer than a pixel, where it would flicker.
fn stars(way: vec3<f32>, cells: f32, share: f32, pixel: f32) -> vec3<f32> {
    let cell = floor(way * cells);
    let luck = vec4(noise(cell), noise(cell + 311.0), noise(cell + 719.0), noise(cell + 1237.0));
    let off = distance(way, normalize(cell + 0.3 + 0.4 * luck.xyz));
    let width = max(0.0006, 0.55 * pixel);
    let rank = saturate((luck.w - 1.0 + share) / share);
    let twinkle = 0.85 + 0.15 * sin(globals.time * (2.0 + 5.0 * luck.x) + 40.0 * luck.y);
    let tint = mix(vec3(1.0, 0.8, 0.62), vec3(0.7, 0.82, 1.0), smoothstep(0.1, 0.6, luck.z));
    return tint * rank * rank * twinkle * exp(-off * off / (width * width)) * 0.0006 / width;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let way = normalize(in.world_position.xyz - view.world_position);
    let pixel = length(fwidth(way)) * 0.7;
    let dawn = sky.haze.a;
    let up = max(way.y, 0.0);
    let from_light = distance(way, sky.toward_light);

    var colour = mix(sky.haze.rgb, sky.zenith.rgb, 1.0 - exp(-3.5 * up));
    let aloft = smoothstep(0.0, 0.1, up);
    colour += sky.light.rgb * aloft * (mix(0.035, 0.5, dawn) * exp(-3.0 * from_light) + 0.14 * exp(-16.0 * from_light));

    let belt = exp(-pow(dot(way, GALAXY_POLE) * 4.5, 2.0));
    let galaxy = belt * smoothstep(0.35, 0.8, billows(way * 7.0)) * vec3(0.011, 0.011, 0.014);
    let points = 1.5 * stars(way, 42.0, 0.3, pixel) + 0.22 * stars(way, 95.0, 0.25 + 0.6 * belt, pixel);
    colour += (galaxy + points) * smoothstep(0.02, 0.25, up) * smoothstep(0.05, 0.5, from_light) * (1.0 - dawn);

    let seas = mix(0.4 + 0.6 * smoothstep(0.35, 0.62, billows(way * 55.0)), 3.0, dawn);
    colour += sky.light.rgb * 1.7 * seas * (1.0 - smoothstep(DISC - pixel, DISC + pixel, from_light));

    // Cloud lies in one level sheet, and is lit through its thin edges.
    let overhead = way.xz / (up + 0.14) * vec2(0.8, 1.5) + globals.time * vec2(0.008, 0.003);
    let depth = billows(vec3(overhead, globals.time * 0.004));
    let cover = smoothstep(0.5, 0.72, depth) * aloft * smoothstep(0.0, 0.12, from_light);
    let lining = (1.0 - 0.5 * smoothstep(0.52, 0.9, depth)) * (mix(0.012, 0.2, dawn) + 0.3 * exp(-3.2 * from_light));
    colour = mix(colour, 0.6 * sky.haze.rgb + sky.light.rgb * lining, 0.92 * cover);

    var out = vec4(colour, 1.0);
#ifdef TONEMAP_IN_SHADER
    out = tone_mapping(out, view.color_grading);
    out = vec4(pow(max(pow(out.rgb, vec3(1.0 / 2.2)) + screen_space_dither(in.position.xy), vec3(0.0)), vec3(2.2)), 1.0);
#endif
    return out;
}
