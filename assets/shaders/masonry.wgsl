// Dressed stone: each block's colour is in its vertices, and the damp runs across them all.

#import bevy_pbr::{forward_io::VertexOutput, pbr_fragment::pbr_input_from_vertex_output}
#import underhush::lamplight::shade
#import underhush::noise::noise
#import underhush::relief::{bumped, triplanar}

const DRESSED: i32 = 6;
const GRAIN_METRES: f32 = 2.5;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let normal = normalize(in.world_normal);
    let relief = triplanar(at / GRAIN_METRES, abs(normal), DRESSED, DRESSED);

    let drift = noise(at * 0.3);
    let seep = noise(at * vec3(1.7, 0.15, 1.7)) + 0.45 * drift - 0.25 * relief.height;
    let wet = smoothstep(0.7, 0.9, seep) * (1.0 - smoothstep(0.55, 0.9, abs(normal.y)));

    var albedo = in.color.rgb * mix(0.3, 0.95, relief.height);
    albedo *= mix(0.78, 1.12, noise(at * 2.9 + relief.height * 2.0)) * mix(1.0, 0.55, wet);

    // Soot and mould have crept over it in patches.
    albedo *= mix(vec3(0.4, 0.46, 0.42), vec3(1.0), smoothstep(0.3, 0.62, 0.6 * drift + 0.4 * noise(at * vec3(1.1, 0.4, 1.1))));

    var surface = pbr_input_from_vertex_output(in, is_front, false);
    surface.N = bumped(normal, relief.tilt, surface.V);
    surface.material.base_color = vec4(albedo, 1.0);
    surface.material.perceptual_roughness = mix(relief.roughness, 0.32, wet);
    return shade(surface, vec3(0.0));
}
