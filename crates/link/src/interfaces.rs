//! This computer's addresses on its networks.

use std::net::IpAddr;

use if_addrs::{IfOperStatus, Interface};

/// The interfaces that a socket bound to `bound` listens on, loopback aside, with the likeliest
/// way to a friend in the same home first.
pub(crate) fn serving(bound: IpAddr) -> Vec<Interface> {
    let mut found = if_addrs::get_if_addrs().unwrap_or_default();
    found.retain(|interface| {
        let ip = interface.ip();
        let covered = ip == bound || bound.is_unspecified() && (bound.is_ipv6() || ip.is_ipv4());
        covered && !ip.is_loopback() && interface.oper_status != IfOperStatus::Down
    });
    found.sort_by_key(|interface| {
        let ip = interface.ip();
        (
            ip.is_ipv6(),
            interface.is_p2p(),
            !interface.is_oper_up(),
            oddness(ip),
        )
    });
    found
}

fn oddness(ip: IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) => match ip.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            // Containers and virtual machines favour this range.
            [172, 16..32, ..] => 3,
            [169, 254, ..] => 4,
            _ => 2,
        },
        IpAddr::V6(ip) => ip.is_unicast_link_local().into(),
    }
}
