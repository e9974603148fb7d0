//! A pretend home router, which speaks just enough SSDP and SOAP.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpListener, TcpStream, UdpSocket},
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

const DEVICE: &str = "<root><device><serviceList><service>\
    <serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>\
    <SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL>\
    </service></serviceList></device></root>";

const ARGUMENTS: [&str; 8] = [
    "NewRemoteHost",
    "NewExternalPort",
    "NewProtocol",
    "NewInternalPort",
    "NewInternalClient",
    "NewEnabled",
    "NewPortMappingDescription",
    "NewLeaseDuration",
];

#[derive(Default)]
pub struct Settings {
    pub public: &'static str,
    pub permanent_only: bool,
    pub refuses: bool,
    /// By outside port, as "UDP 127.0.0.1:7 for 3 s".
    pub mappings: BTreeMap<u16, String>,
}

pub struct Gateway {
    pub search: SocketAddr,
    settings: Arc<Mutex<Settings>>,
}

impl Gateway {
    pub fn start(public: &'static str) -> Self {
        let settings = Arc::new(Mutex::new(Settings {
            public,
            ..Settings::default()
        }));
        let ssdp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let http = TcpListener::bind("127.0.0.1:0").unwrap();
        let gateway = Self {
            search: ssdp.local_addr().unwrap(),
            settings: settings.clone(),
        };
        let found = format!(
            "HTTP/1.1 200 OK\r\nLOCATION: http://{}/device\r\n\r\n",
            http.local_addr().unwrap()
        );
        thread::spawn(move || {
            while let Ok((_, from)) = ssdp.recv_from(&mut [0; 1500]) {
                let _ = ssdp.send_to(found.as_bytes(), from);
            }
        });
        thread::spawn(move || {
            http.incoming()
                .for_each(|stream| serve(&stream.unwrap(), &settings))
        });
        gateway
    }

    pub fn settings(&self) -> MutexGuard<'_, Settings> {
        self.settings.lock().unwrap()
    }
}

fn serve(mut stream: &TcpStream, settings: &Mutex<Settings>) {
    let mut reader = BufReader::new(stream);
    let lines = reader
        .by_ref()
        .lines()
        .map(|line| line.unwrap().to_lowercase());
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut body)
        .unwrap();
    let envelope = |inside| format!("<Envelope><Body>{inside}</Body></Envelope>");
    let (status, answer) = match head[0].split(' ').nth(1).unwrap() {
        "/device" => ("200 OK", DEVICE.into()),
        "/actions" => ("200 OK", actions()),
        _ => match act(&body, &mut settings.lock().unwrap()) {
            Ok(answer) => ("200 OK", envelope(answer)),
            Err(code) => (
                "500 Internal Server Error",
                envelope(format!(
                    "<Fault><detail><UPnPError><errorCode>{code}</errorCode>\
                 <errorDescription>No</errorDescription></UPnPError></detail></Fault>"
                )),
            ),
        },
    };
    let length = answer.len();
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n{answer}"
    )
    .unwrap();
}

fn actions() -> String {
    let argument =
        |name| format!("<argument><name>{name}</name><direction>in</direction></argument>");
    let action = |name, count| {
        let arguments = ARGUMENTS.map(argument)[..count].concat();
        format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
    };
    let (add, delete) = (action("AddPortMapping", 8), action("DeletePortMapping", 3));
    format!("<scpd><actionList>{add}{delete}</actionList></scpd>")
}

/// Answers a SOAP request, or gives a UPnP error code.
fn act(body: &str, settings: &mut Settings) -> Result<String, u16> {
    if body.contains("GetExternalIPAddress") {
        let address = format!(
            "<NewExternalIPAddress>{}</NewExternalIPAddress>",
            settings.public
        );
        return Ok(format!(
            "<GetExternalIPAddressResponse>{address}</GetExternalIPAddressResponse>"
        ));
    }
    let field = |name| {
        let (_, rest) = body.split_once(&format!("<New{name}>")).unwrap();
        rest.split_once('<').unwrap().0
    };
    let outside = field("ExternalPort").parse().unwrap();
    if body.contains("DeletePortMapping") {
        settings.mappings.remove(&outside).ok_or(714u16)?;
        return Ok("<DeletePortMappingResponse/>".into());
    }
    let target = format!(
        "{} {}:{}",
        field("Protocol"),
        field("InternalClient"),
        field("InternalPort")
    );
    let lease = field("LeaseDuration");
    if settings.refuses {
        return Err(606);
    }
    if settings.permanent_only && lease != "0" {
        return Err(725);
    }
    if settings
        .mappings
        .get(&outside)
        .is_some_and(|held| !held.starts_with(&target))
    {
        return Err(718);
    }
    settings
        .mappings
        .insert(outside, format!("{target} for {lease} s"));
    Ok("<AddPortMappingResponse/>".into())
}
