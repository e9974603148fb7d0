// Cave rock: generated maps projected along the three axes, and blended by their heights.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, lights, view},
    pbr_fragment::pbr_input_from_vertex_output,
}
#import underhush::lamplight::shade
#import underhush::noise::noise
#import underhush::relief::{BLEND_DEPTH, blend, bumped, triplanar}
#import underhush::shore::{caustics, glow_worms, shore_at, tide_line}

const WALL: i32 = 0;
const FLOOR: i32 = 1;
const CEILING: i32 = 2;
const CLAY: i32 = 3;
const FLOWSTONE: i32 = 4;
const CUT: i32 = 5;
const CRYSTAL: i32 = 7;
const BASALT: i32 = 8;
const ORE: i32 = 9;

const GRAIN_METRES: f32 = 2.5;
// No whole multiple of the grain, so the two never line up into a visible tile.
const FORM_METRES: f32 = 10.7;
// What shows at arm's length, where the other two are blurred.
const GRIT_METRES: f32 = 0.57;
const GANGUE: vec3<f32> = vec3(0.1, 0.085, 0.075);
const STAIN: vec3<f32> = vec3(0.3, 0.22, 0.15);
const NUGGET: vec3<f32> = vec3(0.62, 0.5, 0.2);
const CRYSTAL_GLOW: vec3<f32> = vec3(0.006, 0.026, 0.06);
const EMBER: vec3<f32> = vec3(1.0, 0.13, 0.015);
const EMBER_CORE: vec3<f32> = vec3(1.6, 0.6, 0.08);
// What basalt's own grey is multiplied by where it has rusted.
const RUST: vec3<f32> = vec3(1.0, 0.8, 0.58);

// The deepest rock has not yet cooled. Here and there its cracks glow, and light their own lips.
fn embers(at: vec3<f32>, height: f32, albedo: vec3<f32>) -> vec3<f32> {
    let heat = smoothstep(0.5, 0.8, noise(at * 0.16 + 9.0));
    let off = abs(noise(at * vec3(0.55, 0.2, 0.55)) + 0.05 * noise(at * 3.0) + 0.025 * height - 0.54);
    let pulse = 0.75 + 0.25 * sin(globals.time * 0.7 + at.x * 0.4 + at.z * 0.3);
    let crack = (1.0 - smoothstep(0.0, 0.011 * heat + 1e-4, off)) * smoothstep(0.1, 0.7, noise(at * 1.3));
    let core = pow(crack, 4.0) * smoothstep(0.45, 0.8, noise(at * 5.0));
    return heat * pulse * (EMBER * (0.55 * crack + 0.3 * albedo.r * exp(-18.0 * off)) + EMBER_CORE * core);
}

// Three numbers from -0.5 to 0.5, that are the same all over one grain of crystal.
fn cleavage(at: vec3<f32>) -> vec3<f32> {
    let first = floor(at * mat3x3(5.0, 3.0, -2.0, -2.5, 4.0, 3.5, 3.0, -1.5, 6.0));
    let grain = first + 31.0 * floor(dot(at, vec3(7.0, -6.0, 4.0)) + 9.0 * noise(first));
    return vec3(noise(grain), noise(grain + 17.0), noise(grain + 41.0)) - 0.5;
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let normal = normalize(in.world_normal);
    let facing = abs(normal);
    let drift = noise(at * 0.21);
    let grain_at = (at + drift * vec3(0.9, 0.35, 0.7)) / GRAIN_METRES;
    let crystal = saturate(in.uv_b.x);
    let basalt = saturate(-in.uv_b.x);
    // Where one rock meets another, the line wanders, or it would follow the mesh.
    let fray = 0.05 + 0.6 * noise(at * 5.0);
    let side = select(select(WALL, BASALT, basalt > fray), CRYSTAL, crystal > fray);
    let top = select(side, select(CEILING, FLOOR, normal.y > 0.0), side == WALL);

    // Whatever coats the rock most here: ore, clay, flowstone, or the scars of a pick.
    let ore = saturate(in.uv_b.y * 2.4 - 0.3 - 2.6 * fray * noise(at * 2.2) - fray);
    let fresh = in.color.a * (1.0 - ore) * (1.0 - crystal);
    let coating = max(max(fresh, ore), max(in.uv.x, in.uv.y));
    let coat = select(select(select(FLOWSTONE, CLAY, in.uv.x > in.uv.y), ORE, ore >= coating), CUT, fresh >= coating);

#ifdef RICH
    let bare = triplanar(grain_at, facing, side, top);
    let over = triplanar(grain_at, facing, coat, coat);
    let coated = smoothstep(-BLEND_DEPTH, BLEND_DEPTH, coating * 2.0 - 1.0 + (over.height - bare.height) * 0.7);
    var relief = blend(bare, over, coated);
    let form = triplanar(at / FORM_METRES, facing, select(side, CEILING, side == BASALT), select(CEILING, side, side == CRYSTAL));
    let rugged = (1.0 - 0.55 * coated) * (1.0 - 0.5 * smoothstep(0.7, 0.95, normal.y));
    relief.tilt += form.tilt * rugged;
    relief.height += (form.height - 0.5) * 0.6 * rugged;
    let grit = triplanar(at / GRIT_METRES, facing, FLOOR, FLOOR);
    let gritty = select(1.0, 1.0 - 0.75 * coated, coat == FLOWSTONE) * (1.0 - 0.85 * crystal);
    relief.tilt += grit.tilt * 0.55 * gritty;
    relief.height += (grit.height - 0.4) * 0.45 * gritty;
#else
    let coated = step(0.15 + fray, coating);
    let relief = triplanar(grain_at, facing, select(side, coat, coated > 0.0), select(top, coat, coated > 0.0));
#endif

    // Beds run level through the whole cave, and seepage runs down across them.
    let steep = 1.0 - smoothstep(0.55, 0.9, normal.y);
    let bed = noise(vec3(at.x * 0.03, (at.y + drift * 0.8) * 1.9 + relief.height * 0.5, at.z * 0.03));
    let seep = noise(at * vec3(1.3, 0.13, 1.3)) + 0.45 * drift - 0.25 * relief.height;
    let streak = smoothstep(0.68, 0.86, seep) * steep;
    let puddle = smoothstep(0.0, 0.04, noise(at * 0.45) - 0.55 - 0.5 * relief.height) * smoothstep(0.96, 0.99, normal.y)
        * f32(lights.n_directional_lights == 0u);
    // Far off, a gleam is finer than a pixel, and would only sparkle.
    let shore = shore_at(at);
    let wet = max(max(streak, puddle), tide_line(shore, relief.height)) * (1.0 - fresh) * (1.0 - smoothstep(35.0, 70.0, distance(at, view.world_position)));
    let weathered = steep * (1.0 - coated) * (1.0 - crystal) * (1.0 - basalt);

    // Under a warm lamp, clay's own red would shout. Turf is clay too, and keeps its green.
    var albedo = mix(in.color.rgb, vec3(in.color.g * 1.25), 0.4 * in.uv.x * smoothstep(1.1, 1.3, in.color.r / max(in.color.g, 1e-3)));
    // Ore is threads of metal along the beds, and a few nuggets, in a dark and rusty gangue.
    var metal = 0.0;
    if ore > 0.0 {
        let thread = 0.05 * ore - abs(noise(at * vec3(1.6, 5.0, 1.6) + at.x * 0.8) + 0.12 * noise(at * 19.0) - 0.56);
        let nugget = relief.height + 0.5 * noise(at * 4.5) + 0.3 * ore - 1.36;
        metal = smoothstep(0.0, 0.015, max(thread, 0.3 * nugget)) * mix(0.35, 1.0, noise(at * 33.0));
    }
    albedo = mix(albedo, STAIN, in.uv_b.y);
    albedo = mix(mix(albedo, GANGUE * (0.4 + in.color.b), smoothstep(0.0, 0.6, ore)), NUGGET, metal);
    albedo *= mix(vec3(1.0), mix(vec3(0.72, 0.95, 1.1), vec3(0.9, 0.75, 1.15), smoothstep(0.35, 0.65, drift)), crystal);
    albedo *= mix(vec3(1.0), mix(vec3(0.62, 0.55, 0.5), vec3(1.12, 1.12, 1.1), smoothstep(0.2, 0.7, bed)), weathered);
    albedo *= mix(vec3(1.05, 0.93, 0.8), vec3(0.82, 0.94, 1.12), smoothstep(0.2, 0.6, drift));
    albedo *= mix(0.72, 1.15, noise(at * 2.3 + relief.height * 2.0));
    let near = 1.0 - smoothstep(1.0, 4.0, distance(at, view.world_position));
    albedo *= 1.0 + near * 0.45 * (noise(at * 70.0) - 0.5);
    albedo *= mix(mix(0.22, 1.3, smoothstep(0.0, 0.9, relief.height)), 0.42, 0.45 * crystal);
    albedo *= mix(1.15, 1.0, steep) * mix(1.0, 0.55, wet) * mix(1.0, 0.95, fresh);
    // An eye that has only basalt or clay to look at opens wider.
    albedo *= 1.0 + 0.8 * basalt + 0.55 * in.uv.x * steep;

    // Clay was laid down a season at a time, in red, ochre and grey.
    let varve = noise(vec3(at.x * 0.07, (at.y + drift * 1.3) * 3.3 + relief.height * 0.4, at.z * 0.07));
    let seasons = mix(mix(vec3(0.8, 0.56, 0.5), vec3(1.2, 1.12, 0.85), smoothstep(0.3, 0.42, varve)), vec3(0.95, 1.2, 1.5), smoothstep(0.62, 0.7, varve));
    albedo *= mix(vec3(1.0), seasons, in.uv.x * steep * step(in.color.g, in.color.r));
    albedo *= mix(vec3(1.0), mix(vec3(0.85, 1.0, 1.2), RUST, smoothstep(0.55, 0.75, drift + 0.2 * bed - 0.1)), basalt);
    // Close to, pale crystal would outshine the stone that it holds.
    let close_crystal = crystal * (1.0 - smoothstep(4.0, 11.0, distance(at, view.world_position)));
    var facet = vec3(0.0);
    if close_crystal > 0.0 {
        facet = cleavage(at) * smoothstep(0.2, 0.5, close_crystal) * mix(0.3, 0.9, steep);
    }
    albedo *= (1.0 - 0.7 * close_crystal) * (1.0 + 1.1 * facet.x);
    albedo *= caustics(shore, at);

    // Grains of ore and faces of crystal catch the lamp, each from its own angle.
    let to_eye = normalize(view.world_position - at);
    let glint = smoothstep(0.8, 0.95, noise(floor(at * 26.0) + to_eye * 5.0)) * (1.0 - smoothstep(0.25, 0.55, length(fract(at * 26.0) - 0.5)));
    albedo *= 1.0 + glint * (1.0 - 0.8 * near) * (9.0 * metal + 4.0 * crystal);
    var glow = CRYSTAL_GLOW * crystal * smoothstep(0.5, 1.0, noise(at * 0.35) + 0.4 * relief.height - 0.15)
        * smoothstep(0.35, 0.8, relief.height);
    glow += glow_worms(shore, at, normal) * (1.0 - fresh);
    if basalt > 0.02 {
        glow += basalt * embers(at, relief.height, albedo);
    }

    var surface = pbr_input_from_vertex_output(in, is_front, false);
    // Light that skims the rock would turn every bump into a black blot.
    let skimmed = mix(0.55, 1.0, smoothstep(0.15, 0.65, dot(normal, to_eye)));
    let tilt = relief.tilt * skimmed * (1.0 - 0.8 * puddle) * (1.0 - 0.45 * max(crystal, basalt * steep));
    surface.N = bumped(normal, tilt + 1.1 * facet, surface.V);
    surface.material.base_color = vec4(albedo, 1.0);
    surface.material.perceptual_roughness = mix(relief.roughness, 0.3, max(wet, metal));
    return shade(surface, glow);
}
