//! Hosts' and clients' sockets.

use std::net::{SocketAddr, UdpSocket};

use underhush_link::{Error, bind, bind_for};

use crate::{HANG, at, loopback, receive};

#[test]
fn one_socket_answers_every_family_that_the_computer_has() {
    let host = bind(Some(&"[::]:0".parse().unwrap())).unwrap();
    host.set_read_timeout(Some(HANG)).unwrap();
    let port = host.local_addr().unwrap().port();
    for ip in ["127.0.0.1", "::1"] {
        let address = SocketAddr::new(ip.parse().unwrap(), port);
        if UdpSocket::bind((ip, 0)).is_err() {
            assert!(matches!(bind_for(address), Err(Error::NoIpv6(_))));
            continue;
        }
        let client = bind_for(address).unwrap();
        client.set_read_timeout(Some(HANG)).unwrap();
        assert_eq!(client.local_addr().unwrap().ip(), address.ip());
        client.send_to(b"knock", address).unwrap();
        host.send_to(b"enter", receive(&host).1).unwrap();
        assert_eq!(receive(&client), (b"enter".to_vec(), address));
    }
}

#[test]
fn a_port_in_use_is_named() {
    let first = loopback();
    let address = first.local_addr().unwrap();
    let error = bind(Some(&address.into())).unwrap_err();
    assert!(matches!(error, Error::PortInUse(port) if port == address.port()));
}

#[test]
fn hosting_on_a_foreign_address_says_so() {
    let error = bind(Some(&at("203.0.113.9:0").into())).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("203.0.113.9 is not an address of this computer")
    );
}
