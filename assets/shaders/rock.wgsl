// Cave rock: generated maps projected along the three axes, and blended by their heights.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::view,
    pbr_fragment::pbr_input_from_vertex_output,
}
#import underhush::lamplight::shade

// Each texel holds a tangent-space normal's x and y, a height and a roughness.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var layers: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var layer_sampler: sampler;

const WALL: i32 = 0;
const FLOOR: i32 = 1;
const CEILING: i32 = 2;
const CLAY: i32 = 3;
const FLOWSTONE: i32 = 4;
const CUT: i32 = 5;

const GRAIN_METRES: f32 = 2.5;
// No whole multiple of the grain, so the two never line up into a visible tile.
const FORM_METRES: f32 = 10.7;
// What shows at arm's length, where the other two are blurred.
const GRIT_METRES: f32 = 0.57;
// How far below the higher of two layers the lower still shows.
const BLEND_DEPTH: f32 = 0.18;

struct Relief {
    // Added to the normal, in world space.
    tilt: vec3<f32>,
    height: f32,
    roughness: f32,
}

fn unpack(texel: vec4<f32>, u: vec3<f32>, v: vec3<f32>) -> Relief {
    let tilt = texel.xy * 2.0 - 1.0;
    return Relief(u * tilt.x + v * tilt.y, texel.z, texel.w);
}

fn blend(a: Relief, b: Relief, t: f32) -> Relief {
    return Relief(mix(a.tilt, b.tilt, t), mix(a.height, b.height, t), mix(a.roughness, b.roughness, t));
}

// The higher projection wins where two meet, which hides the smear of a plain cross-fade.
fn triplanar(at: vec3<f32>, facing: vec3<f32>, sides: i32, top: i32) -> Relief {
    let x = unpack(textureSample(layers, layer_sampler, at.zy, sides), vec3(0.0, 0.0, 1.0), vec3(0.0, 1.0, 0.0));
    let y = unpack(textureSample(layers, layer_sampler, at.xz, top), vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0));
    let z = unpack(textureSample(layers, layer_sampler, at.xy + 0.37, sides), vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0));
    let claims = facing + 0.3 * vec3(x.height, y.height, z.height);
    var weights = max(claims - max(claims.x, max(claims.y, claims.z)) + BLEND_DEPTH, vec3(0.0));
    weights /= weights.x + weights.y + weights.z;
    return Relief(
        x.tilt * weights.x + y.tilt * weights.y + z.tilt * weights.z,
        dot(vec3(x.height, y.height, z.height), weights),
        dot(vec3(x.roughness, y.roughness, z.roughness), weights),
    );
}

fn scramble(corners: vec4<u32>) -> vec4<f32> {
    let mixed = (corners ^ (corners >> vec4(15u))) * 0x2c1b3c6du;
    return vec4<f32>(mixed >> vec4(8u)) / 16777216.0;
}

// Value noise, from 0 to 1.
fn noise(at: vec3<f32>) -> f32 {
    let steps = vec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    let cell = bitcast<vec3<u32>>(vec3<i32>(floor(at))) * steps;
    let face = cell.x + cell.y + cell.z + vec4(0u, steps.x, steps.y, steps.x + steps.y);
    let t = smoothstep(vec3(0.0), vec3(1.0), fract(at));
    let square = mix(scramble(face), scramble(face + steps.z), t.z);
    let edge = mix(square.xy, square.zw, t.y);
    return mix(edge.x, edge.y, t.x);
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let normal = normalize(in.world_normal);
    let facing = abs(normal);
    let drift = noise(at * 0.21);
    let grain_at = (at + drift * vec3(0.9, 0.35, 0.7)) / GRAIN_METRES;
    let top = select(CEILING, FLOOR, normal.y > 0.0);

    // Whatever coats the rock most here: clay, flowstone, or the scars of a pick.
    let fresh = in.color.a;
    let coating = max(fresh, max(in.uv.x, in.uv.y));
    let coat = select(select(FLOWSTONE, CLAY, in.uv.x > in.uv.y), CUT, fresh >= coating);

#ifdef RICH
    let bare = triplanar(grain_at, facing, WALL, top);
    let over = triplanar(grain_at, facing, coat, coat);
    let coated = smoothstep(-BLEND_DEPTH, BLEND_DEPTH, coating * 2.0 - 1.0 + (over.height - bare.height) * 0.7);
    var relief = blend(bare, over, coated);
    let form = triplanar(at / FORM_METRES, facing, WALL, CEILING);
    let rugged = (1.0 - 0.55 * coated) * (1.0 - 0.5 * smoothstep(0.7, 0.95, normal.y));
    relief.tilt += form.tilt * rugged;
    relief.height += (form.height - 0.5) * 0.6 * rugged;
    let grit = triplanar(at / GRIT_METRES, facing, FLOOR, FLOOR);
    let gritty = select(1.0, 1.0 - 0.75 * coated, coat == FLOWSTONE);
    relief.tilt += grit.tilt * 0.55 * gritty;
    relief.height += (grit.height - 0.4) * 0.45 * gritty;
#else
    let coated = step(0.5, coating);
    let relief = triplanar(grain_at, facing, select(WALL, coat, coated > 0.0), select(top, coat, coated > 0.0));
#endif

    // Beds run level through the whole cave, and seepage runs down across them.
    let steep = 1.0 - smoothstep(0.55, 0.9, normal.y);
    let bed = noise(vec3(at.x * 0.03, (at.y + drift * 0.8) * 1.9 + relief.height * 0.5, at.z * 0.03));
    let seep = noise(at * vec3(1.3, 0.13, 1.3)) + 0.45 * drift - 0.25 * relief.height;
    let streak = smoothstep(0.68, 0.86, seep) * steep;
    let puddle = smoothstep(0.0, 0.04, noise(at * 0.45) - 0.55 - 0.5 * relief.height) * smoothstep(0.96, 0.99, normal.y);
    let wet = max(streak, puddle) * (1.0 - fresh);
    let weathered = steep * (1.0 - coated);

    // Under a warm lamp, clay's own red would shout.
    var albedo = mix(in.color.rgb, vec3(in.color.g * 1.25), 0.4 * in.uv.x);
    albedo *= mix(vec3(1.0), mix(vec3(0.62, 0.55, 0.5), vec3(1.12, 1.12, 1.1), smoothstep(0.2, 0.7, bed)), weathered);
    albedo *= mix(vec3(1.05, 0.93, 0.8), vec3(0.82, 0.94, 1.12), smoothstep(0.2, 0.6, drift));
    albedo *= mix(0.72, 1.15, noise(at * 2.3 + relief.height * 2.0));
    let near = 1.0 - smoothstep(1.0, 4.0, distance(at, view.world_position));
    albedo *= 1.0 + near * 0.45 * (noise(at * 70.0) - 0.5);
    albedo *= mix(0.22, 1.3, smoothstep(0.0, 0.9, relief.height));
    albedo *= mix(1.15, 1.0, steep) * mix(1.0, 0.55, wet) * mix(1.0, 1.3, fresh);

    var surface = pbr_input_from_vertex_output(in, is_front, false);
    let tilt = relief.tilt * (1.0 - 0.8 * puddle);
    surface.N = normalize(normal + tilt - normal * dot(normal, tilt));
    // A bump that faced away from the eye would be hidden. Drawn, it is a black smear.
    let least = 0.18 * saturate(dot(normal, surface.V));
    surface.N = normalize(surface.N + surface.V * max(least - dot(surface.N, surface.V), 0.0));
    surface.material.base_color = vec4(albedo, 1.0);
    surface.material.perceptual_roughness = mix(relief.roughness, 0.3, wet);
    return shade(surface, vec3(0.0));
}
