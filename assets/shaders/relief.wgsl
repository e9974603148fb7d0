// The generated maps of stone, projected along the three axes.
#define_import_path underhush::relief

// Each texel holds a tangent-space normal's x and y, a height and a roughness.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var layers: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var layer_sampler: sampler;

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

// A unit normal, tilted by relief, as seen from the unit vector `eye`.
fn bumped(normal: vec3<f32>, tilt: vec3<f32>, eye: vec3<f32>) -> vec3<f32> {
    let tilted = normalize(normal + tilt - normal * dot(normal, tilt));
    // A bump that faced away from the eye would be hidden. Drawn, it is a black smear.
    let least = 0.18 * saturate(dot(normal, eye));
    return normalize(tilted + eye * max(least - dot(tilted, eye), 0.0));
}
