//! Code depends one way, and the rules never name what a person sees, hears or presses.

use std::{fs, path::Path};

fn assert_never_names(path: &Path, forbidden: &[&str]) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            assert_never_names(&entry.unwrap().path(), forbidden);
        }
        return;
    }
    let source = fs::read_to_string(path).unwrap();
    let code = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    for word in code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')) {
        assert!(
            !forbidden.contains(&word),
            "{} names `{word}`",
            path.display()
        );
    }
}

fn assert_module_never_names(module: &str, forbidden: &[&str]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .join(module);
    assert_never_names(&folder.with_extension("rs"), forbidden);
    if folder.is_dir() {
        assert_never_names(&folder, forbidden);
    }
}

#[test]
fn the_rules_name_no_rendering_audio_or_input() {
    let senses = "render pbr Camera Camera3d Mesh3d MeshMaterial3d StandardMaterial Image Visibility \
        PointLight SpotLight Color Gizmos Window Node Text kira bevy_kira_audio underhush_mixer AudioSource \
        bevy_enhanced_input ButtonInput KeyCode MouseButton Gamepad GamepadButton";
    for module in ["protocol", "sim", "net", "save", "bot"] {
        assert_module_never_names(module, &senses.split_whitespace().collect::<Vec<_>>());
    }
}

#[test]
fn code_depends_one_way() {
    assert_module_never_names("protocol", &["sim", "net", "save", "bot", "cli"]);
    assert_module_never_names("sim", &["net", "save", "bot", "cli"]);
    assert_module_never_names("net", &["save", "bot", "cli"]);
    assert_module_never_names("save", &["bot", "cli"]);
    assert_module_never_names("client", &["bot", "cli"]);
}

#[test]
fn the_listeners_mind_cannot_reach_the_world() {
    let manifest: toml_edit::DocumentMut = include_str!("../../crates/listener/Cargo.toml")
        .parse()
        .unwrap();
    let uses: Vec<_> = manifest["dependencies"]
        .as_table()
        .unwrap()
        .iter()
        .map(|(name, _)| name)
        .collect();
    assert_eq!(
        uses,
        ["underhush-cave", "glam", "rand", "rand_pcg", "serde"]
    );
}
