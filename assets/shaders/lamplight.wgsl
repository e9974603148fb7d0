// Lights a surface as an eye that is used to a headlamp sees it.
#define_import_path underhush::lamplight

#import bevy_pbr::{
    clustered_forward as clustering,
    lighting,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types::{FOG_MODE_ATMOSPHERIC, DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE},
    pbr_functions::{calculate_F0_dielectric, main_pass_post_lighting_processing},
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT},
    shadows,
}
#ifdef DISTANCE_FOG
#import bevy_pbr::mesh_view_bindings::fog
#endif
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
#import bevy_pbr::mesh_view_bindings::screen_space_ambient_occlusion_texture
#endif

// By the inverse square, a lamp that reaches across a hall burns out the wall at arm's length.
// An eye adapts to that and a screen cannot, so nearer surfaces than this are dimmed.
const ADAPTED_METRES: f32 = 12.0;
const ADAPTATION: f32 = 1.7;
// A light this near to the eye is worn.
const WORN: f32 = 0.7;
// Any other keeps its pool of light, wherever that is seen from.
const FIRE_GAIN: f32 = 0.45;
const FIRE_ADAPTATION: f32 = 0.8;

const SUNKEN: vec3<f32> = vec3(0.8, 1.35, 1.7);

const SPILL: f32 = 0.9;
const CORE: f32 = 1.55;

// Light from beside the eye flattens relief, and a little more contrast brings it back.
const CONTRAST: f32 = 0.16;
const MIDDLE_GREY: f32 = 0.06;

// The lamp reaches into every crevice that the eye can see, so occlusion has to dim it too.
const OCCLUSION: f32 = 0.85;
// Rough rock is a little occluded everywhere, and must be no darker for that.
const OPEN_GAIN: f32 = 1.25;

fn dimmed(metres: f32, adaptation: f32) -> f32 {
    return pow(clamp(metres / ADAPTED_METRES, 1e-4, 1.0), adaptation);
}

// A reflector throws a hot core within its wider spill. Bevy keeps only two parts of a beam's axis.
fn focus(axis_xz: vec2<f32>, is_downward: bool, way: vec3<f32>) -> f32 {
    let up = sqrt(saturate(1.0 - dot(axis_xz, axis_xz))) * select(1.0, -1.0, is_downward);
    return mix(SPILL, CORE, smoothstep(0.9, 0.995, dot(way, vec3(axis_xz.x, up, axis_xz.y))));
}

fn describe(surface: PbrInput) -> lighting::LightingInput {
    let roughness = surface.material.perceptual_roughness;
    let facing = max(dot(surface.N, surface.V), 1e-4);
    var input: lighting::LightingInput;
    input.layers[0].N = surface.N;
    input.layers[0].R = reflect(-surface.V, surface.N);
    input.layers[0].NdotV = facing;
    input.layers[0].perceptual_roughness = roughness;
    input.layers[0].roughness = lighting::perceptualRoughnessToRoughness(roughness);
    input.P = surface.world_position.xyz;
    input.V = surface.V;
    input.diffuse_color = surface.material.base_color.rgb;
    input.F0_dielectric = calculate_F0_dielectric(surface.material.reflectance);
    input.F_ab = lighting::F_AB(roughness, facing);
    return input;
}

// Bevy's own sum of the lights would leave no way to dim each by its own rule.
fn gather(surface: PbrInput, lamp_gain: f32) -> vec3<f32> {
    var input = describe(surface);
    let at = surface.world_position;
    let pixel = surface.frag_coord.xy;
    let cluster = clustering::view_fragment_cluster_index(pixel, (view.view_from_world * at).z, false);
    let ranges = clustering::unpack_clusterable_object_index_ranges(cluster);
    let adapted = lamp_gain * dimmed(distance(at.xyz, view.world_position), ADAPTATION);

    var lit = vec3(0.0);
    for (var i = ranges.first_point_light_index_offset; i < ranges.first_reflection_probe_index_offset; i++) {
        let id = clustering::get_clusterable_object_id(i);
        let light = &clustered_lights.data[id];
        let source = (*light).position_radius.xyz;
        let metres = distance(source, at.xyz);
        if metres * metres * (*light).color_inverse_square_range.w > 1.0 {
            continue;
        }
        let is_shadowed = (surface.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u
            && ((*light).flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
        var gain = adapted;
        if i < ranges.first_spot_light_index_offset {
            if distance(source, view.world_position) > WORN {
                gain = FIRE_GAIN * dimmed(metres, FIRE_ADAPTATION);
            }
            if is_shadowed {
                gain *= shadows::fetch_point_shadow(id, at, surface.world_normal, pixel);
            }
            lit += gain * lighting::point_light(id, &input, true, true);
        } else {
            if is_shadowed {
                gain *= shadows::fetch_spot_shadow(id, at, surface.world_normal, (*light).shadow_map_near_z, pixel);
            }
            let is_downward = ((*light).flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u;
            gain *= focus((*light).light_custom_data.xy, is_downward, (at.xyz - source) / metres);
            lit += gain * lighting::spot_light(id, &input, true);
        }
    }
    // Out of doors, the moon or the sun, and the sky above.
    for (var i = 0u; i < lights.n_directional_lights; i++) {
        var gain = 1.0;
        if (surface.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u
            && (lights.directional_lights[i].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            gain = shadows::fetch_directional_shadow(i, at, surface.world_normal, (view.view_from_world * at).z, pixel);
        }
        lit += gain * lighting::directional_light(i, &input, true);
    }
    lit += lights.ambient_color.rgb * input.diffuse_color * (0.6 + 0.4 * surface.N.y);
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
    lit *= OPEN_GAIN * mix(1.0, textureLoad(screen_space_ambient_occlusion_texture, vec2<i32>(pixel), 0).r, OCCLUSION);
#endif
    return lit * view.exposure;
}

fn shade(surface: PbrInput, glow: vec3<f32>) -> vec4<f32> {
    return shade_with_gain(surface, glow, 1.0);
}

fn shade_with_gain(surface: PbrInput, glow: vec3<f32>, lamp_gain: f32) -> vec4<f32> {
    var input = surface;
    input.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    var lit = gather(input, lamp_gain);
#ifdef DISTANCE_FOG
    // Only water has fog of this kind. It has tinted the light on its way there too.
    lit *= select(vec3(1.0), SUNKEN, fog.mode == FOG_MODE_ATMOSPHERIC);
#endif
    let stark = lit * pow(max(dot(lit, vec3(1.0 / 3.0)) / MIDDLE_GREY, 1e-4), CONTRAST);
    return main_pass_post_lighting_processing(input, vec4(stark + glow, 1.0));
}
