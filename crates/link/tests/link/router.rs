//! Port forwarding, against a pretend router that is asked by its loopback address.

mod gateway;

use std::{any::type_name_of_val, env, process::Command, time::Duration};

use underhush_link::router::{Forward, Status, Terms};

use crate::{HANG, at, eventually, loopback};
use gateway::Gateway;

const PUBLIC: &str = "203.0.113.5";

/// Runs a test's body so that its HTTP stays on loopback: igd-next obeys the environment's proxy,
/// and only a new process can be given another environment safely.
fn without_proxy(body: impl FnOnce()) {
    if env::var("no_proxy").is_ok_and(|hosts| hosts == "*") {
        return body();
    }
    let path = type_name_of_val(&body).trim_end_matches("::{{closure}}");
    let mut rerun = Command::new(env::current_exe().unwrap());
    rerun
        .args(["--exact", path.split_once("::").unwrap().1])
        .env("no_proxy", "*");
    let report = String::from_utf8(rerun.output().unwrap().stdout).unwrap();
    assert!(report.contains(" 1 passed"), "{report}");
}

fn ask(gateway: &Gateway) -> Forward {
    Forward::ask_on(
        7000,
        Terms {
            search: gateway.search,
            patience: HANG,
            lease: Duration::from_secs(1),
        },
    )
}

fn outcome(forward: &Forward) -> Status {
    eventually("the router is done", || forward.status() != Status::Asking);
    forward.status()
}

#[track_caller]
fn assert_fails(forward: &Forward, words: &str) {
    let status = outcome(forward);
    assert!(
        matches!(&status, Status::Failed(why) if why.contains(words)),
        "{status:?}"
    );
}

#[test]
fn a_port_is_leased_renewed_and_removed() {
    without_proxy(|| {
        let gateway = Gateway::start(PUBLIC);
        let forward = ask(&gateway);
        assert_eq!(outcome(&forward), Status::Open(at("203.0.113.5:7000")));
        let leased = gateway.settings().mappings.remove(&7000);
        assert_eq!(leased.unwrap(), "UDP 127.0.0.1:7000 for 1 s");
        eventually("it is renewed", || {
            gateway.settings().mappings.contains_key(&7000)
        });
        drop(forward);
        eventually("it is removed", || gateway.settings().mappings.is_empty());
    });
}

#[test]
fn a_failed_renewal_is_shown_and_tried_again() {
    without_proxy(|| {
        let gateway = Gateway::start(PUBLIC);
        let forward = ask(&gateway);
        assert!(matches!(outcome(&forward), Status::Open(_)));
        gateway.settings().public = "0.0.0.0";
        eventually("it fails", || matches!(forward.status(), Status::Failed(_)));
        gateway.settings().public = "203.0.113.6";
        eventually("it recovers", || {
            forward.status() == Status::Open(at("203.0.113.6:7000"))
        });
    });
}

#[test]
fn another_computers_port_is_left_alone_on_a_router_without_leases() {
    without_proxy(|| {
        let gateway = Gateway::start(PUBLIC);
        gateway.settings().permanent_only = true;
        gateway.settings().mappings.insert(7000, "theirs".into());
        let forward = ask(&gateway);
        assert_eq!(outcome(&forward), Status::Open(at("203.0.113.5:7001")));
        assert_eq!(
            gateway.settings().mappings[&7001],
            "UDP 127.0.0.1:7000 for 0 s"
        );
        drop(forward);
        eventually("only theirs is left", || {
            gateway.settings().mappings.keys().eq([&7000])
        });
    });
}

#[test]
fn each_refusal_says_what_to_try() {
    without_proxy(|| {
        for (public, words) in [
            ("192.168.0.2", "double NAT"),
            ("100.72.0.2", "double NAT"),
            ("0.0.0.0", "no internet"),
        ] {
            let gateway = Gateway::start(public);
            assert_fails(&ask(&gateway), words);
            assert!(gateway.settings().mappings.is_empty());
        }
        let gateway = Gateway::start(PUBLIC);
        gateway
            .settings()
            .mappings
            .extend((7000..7008).map(|port| (port, "theirs".into())));
        assert_fails(&ask(&gateway), "Host on another port");
        gateway.settings().refuses = true;
        assert_fails(&ask(&gateway), "Allow UPnP");
    });
}

#[test]
fn silence_ends_in_advice() {
    let deaf = loopback();
    let terms = Terms {
        search: deaf.local_addr().unwrap(),
        patience: Duration::from_millis(50),
        lease: HANG,
    };
    assert_fails(&Forward::ask_on(7000, terms), "forward UDP port 7000");
}
