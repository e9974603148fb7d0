//! The `server` and `playtest --connect` commands, as real processes.

use std::{
    io::{BufRead, BufReader},
    net::{SocketAddr, UdpSocket},
    process::{Child, Stdio},
    time::Duration,
};

use underhush_link::relay::{Line, Relay};

use crate::program::{Program, report};

fn spawn(program: &Program, arguments: &str) -> Child {
    let mut command = program.command(arguments);
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn address_of(server: &mut Child) -> SocketAddr {
    let mut line = String::new();
    BufReader::new(server.stderr.as_mut().unwrap())
        .read_line(&mut line)
        .unwrap();
    line.trim()
        .strip_prefix("listening on ")
        .expect(&line)
        .parse()
        .unwrap()
}

#[cfg_attr(not(unix), ignore = "it stops the server with a signal")]
#[test]
fn bots_dig_one_cave_on_a_server_that_keeps_it_while_it_is_empty() {
    let program = Program::new();
    let mut server = spawn(
        &program,
        "server --bind 127.0.0.1:0 --seed shared --difficulty peaceful --password sump --descend --seconds 600",
    );
    let line = Line {
        delay: Duration::from_millis(75),
        jitter: Duration::from_millis(15),
        loss: 0.05,
    };
    let relay = Relay::start(address_of(&mut server), line, 1).unwrap();
    // Nobody reads its log from here on, which must not stop it.
    server.stderr = None;
    let connect = format!("playtest --connect {}", relay.address());

    program.assert_refuses(
        &format!("{connect} --password swamp"),
        1,
        "password is wrong",
    );
    let digger = program.report(&format!(
        "{connect} --password sump --style digger --talk --seconds 20 --linger 3"
    ));
    let late = program.report(&format!(
        "{connect} --password sump --style idle --seconds 0 --linger 0"
    ));
    let interrupted = std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", server.id())])
        .status();
    assert!(interrupted.unwrap().success());
    let served = report(&server.wait_with_output().unwrap());

    assert!(served["digs"].as_u64().unwrap() > 0, "{served}");
    assert_eq!(served["players_seen"], 2);
    assert_eq!([&digger["hash"], &late["hash"]], [&served["hash"]; 2]);
    assert!(late["join_seconds"].is_number());
}

#[test]
fn a_join_or_a_hosting_that_fails_says_why_in_one_line() {
    let program = Program::new();
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    program.assert_refuses(
        &format!("playtest --connect {address}"),
        1,
        "no game answered",
    );
    for command in ["server", "host --no-window"] {
        program.assert_refuses(&format!("{command} --bind {address}"), 1, "already in use");
    }
    program.assert_refuses("join 127.0.0.1:99999", 2, "not a port");
}
