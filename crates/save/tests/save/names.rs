//! No name leads out of the folder.

use std::path::{Component, Path};

use proptest::{prelude::*, test_runner::RngSeed};
use underhush_save::{BadName, Folder, Name};

#[test]
fn a_name_that_is_a_path_or_a_device_is_refused_with_the_cause() {
    for (text, cause) in [
        ("../escape", BadName::Character('/')),
        ("/etc/escape", BadName::Character('/')),
        (r"..\escape", BadName::Character('\\')),
        ("c:escape", BadName::Character(':')),
        ("nul\0byte", BadName::Character('\0')),
        ("..", BadName::Hidden),
        ("  ", BadName::Length),
        (&"x".repeat(49), BadName::Length),
        ("NUL", BadName::Device),
        ("com1.txt", BadName::Device),
    ] {
        assert_eq!(text.parse::<Name>(), Err(cause), "{text:?}");
    }
}

#[test]
fn names_as_people_type_them_are_kept() {
    for text in ["moss", "Friday crew 2", "Пещера", "v1.2_b", "console"] {
        let name: Name = format!(" {text} ").parse().unwrap();
        assert_eq!(name.to_string(), text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_name_that_is_one_plain_file(hint in r"(\.|/|\\|con| |\PC){0,60}") {
        let name = Folder::at("no such folder").unused(&hint);
        let file = format!("{name}.save");
        let parts: Vec<_> = Path::new(&file).components().collect();
        prop_assert!(matches!(parts[..], [Component::Normal(_)]) && file.len() < 240);
        prop_assert_eq!(name.to_string().parse(), Ok(name));
    }
}
