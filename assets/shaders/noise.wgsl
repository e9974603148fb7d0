#define_import_path underhush::noise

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
