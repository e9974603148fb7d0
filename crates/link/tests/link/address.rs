//! Typed addresses and pasted invitations.

use std::net::{IpAddr, SocketAddr};

use proptest::prelude::*;
use underhush_link::{Address, AddressError, invitation};

use crate::{at, seeded};

#[test]
fn every_usual_form_is_read() {
    for (typed, meant) in [
        ("192.168.1.20", "192.168.1.20:24817"),
        (" 192.168.1.20:7\n", "192.168.1.20:7"),
        ("\u{202a}10.0.0.1:7\u{202c}", "10.0.0.1:7"),
        ("::1", "[::1]:24817"),
        ("[::1]", "[::1]:24817"),
        ("[2001:db8::1]:7", "[2001:db8::1]:7"),
        ("2001:db8::1:7", "[2001:db8::1:7]:24817"),
        ("fe80::1%2", "[fe80::1%2]:24817"),
        ("::ffff:10.0.0.1", "10.0.0.1:24817"),
        ("Cave.Example.org", "cave.example.org:24817"),
        ("annas-pc:7", "annas-pc:7"),
        ("[20:15] Anna: come to \"10.0.0.1:7\"!", "10.0.0.1:7"),
    ] {
        assert_eq!(
            typed.parse::<Address>().unwrap().to_string(),
            meant,
            "{typed}"
        );
    }
}

#[test]
fn a_mistake_is_named() {
    let error = |text: &str| text.parse::<Address>().unwrap_err();
    assert_eq!(error(" \t"), AddressError::Empty);
    for (text, port) in [("cave:65536", "65536"), ("10.0.0.1:", ""), ("[::1]:x", "x")] {
        assert_eq!(error(text), AddressError::Port(port.into()));
    }
    for text in [
        "192.168.1",
        "192.168.1.300",
        "24817",
        ":7",
        "[::1",
        "a..b",
        "-a",
        "two words",
        "http://cave",
    ] {
        assert_eq!(error(text), AddressError::Host(text.into()));
    }
}

#[test]
fn localhost_resolves_to_ipv4_first() {
    let found = "localhost:7".parse::<Address>().unwrap().resolve().unwrap();
    assert_eq!(found[0], at("127.0.0.1:7"));
}

#[test]
fn an_invitation_never_names_the_wildcard() {
    for bound in ["0.0.0.0:7", "[::]:7"] {
        let address: Address = invitation(at(bound), None).parse().unwrap();
        let address = address.resolve().unwrap()[0];
        assert!(!address.ip().is_unspecified());
        assert_eq!(address.port(), 7);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_invitation_leads_to_the_public_address_or_else_the_bound_one(ip: IpAddr, port: u16) {
        let address = SocketAddr::new(ip.to_canonical(), port);
        let public = invitation(at("127.0.0.1:7"), Some(address));
        prop_assert!(public.contains("127.0.0.1:7"));
        prop_assert_eq!(public.parse::<Address>()?.resolve()?, [address]);
        if !address.ip().is_unspecified() {
            prop_assert_eq!(invitation(address, None).parse::<Address>()?.resolve()?, [address]);
        }
    }

    #[test]
    fn whatever_is_read_prints_as_the_same_address(text in "[a-f0-2:.%é \\[\\]-]{0,8}") {
        if let Ok(address) = text.parse::<Address>() {
            prop_assert_eq!(address.to_string().parse(), Ok(address));
        }
    }
}
