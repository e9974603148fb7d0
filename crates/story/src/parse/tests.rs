use super::*;

const FORM: Form = Form {
    titles: Titles::Any,
    longest_title: 5,
    longest_text: 12,
    line_break: " ",
};

fn read(text: &str, form: &Form) -> Result<Vec<(String, String)>, String> {
    let name = "a.txt";
    let entries = File { name, text }.entries(form);
    let entries = entries.map_err(|fault| fault.to_string())?.into_iter();
    Ok(entries.map(|entry| (entry.title, entry.text)).collect())
}

#[test]
fn any_editors_file_reads_the_same() {
    let plain = "# One\n\na\n  b \n\n \nc\n#Two\nd";
    let wanted = [("One", "a b\n\nc"), ("Two", "d")].map(|(a, b)| (a.into(), b.into()));
    for mark in ["", "\u{feff}"] {
        for ending in ["\n", "\r\n"] {
            for last in ["", ending] {
                let text = format!("{mark}{}{last}", plain.replace('\n', ending));
                assert_eq!(read(&text, &FORM).unwrap(), wanted, "{text:?}");
            }
        }
    }
}

#[test]
fn lengths_count_characters_and_not_bytes() {
    assert!(read("# ééééé\n“éééééééééé”", &FORM).is_ok());
}

#[test]
fn a_fault_is_named_with_its_file_line_and_cause() {
    for (text, message) in [
        ("", "1: there is no entry: start one with `# Title`"),
        ("\nstray\n# A\na", "2: this text comes before any `# Title`"),
        ("# A\r\na\r\n#\r\nb", "3: there is no title after the `#`"),
        ("# A\n\n# B\nb", "1: `A` has no text"),
        ("# A\na\n# B\n", "3: `B` has no text"),
        ("# A\na\n# A\nb", "3: `A` is already the title of an entry"),
        (
            "# Longer\na",
            "1: the title has 6 characters, and only 5 fit",
        ),
        (
            "\n# A\nsix and\nseven",
            "2: the text has 13 characters, and only 12 fit",
        ),
    ] {
        assert_eq!(read(text, &FORM), Err(format!("a.txt:{message}")));
    }
}

#[test]
fn entries_that_the_game_picks_must_all_be_there() {
    const NAMED: Titles = Titles::Named(&["A", "B"]);
    for (titles, text, message) in [
        (
            Titles::Counted(2),
            "# A\na",
            "2: there must be 2 entries, not 1",
        ),
        (NAMED, "# A\na", "2: there is no entry for `B`"),
        (NAMED, "# A\na\n# C\nc", "3: `C` is not one of: A, B"),
    ] {
        let form = Form { titles, ..FORM };
        assert_eq!(read(text, &form), Err(format!("a.txt:{message}")));
    }
}
