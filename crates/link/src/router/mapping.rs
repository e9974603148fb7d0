//! One port mapping on one router. Every call here blocks.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use igd_next::{AddPortError, Gateway, PortMappingProtocol::UDP, SearchOptions};

use super::Terms;
use crate::{bind_for, plain, socket::facing};

/// How many outside ports to try, for homes where another computer hosts already.
const PORTS_TRIED: usize = 8;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(
        "No router answered. Switch on UPnP in its settings, forward UDP port {0} to this computer by hand, or play through Steam."
    )]
    NoRouter(u16),
    #[error("The router has no internet address. Check its connection.")]
    Offline,
    #[error(
        "The router's own address, {0}, is private: it sits behind another router or your provider's (double NAT). Forward the port on both by hand, let a friend host, or play through Steam."
    )]
    DoubleNat(IpAddr),
    #[error(
        "The router keeps port {0} and those after it for other computers. Host on another port."
    )]
    Taken(u16),
    #[error(
        "The router did not open the port ({why}). Allow UPnP in its settings, forward UDP port {port} to this computer by hand, or play through Steam."
    )]
    Declined { port: u16, why: String },
}

/// Removes itself from the router when it is dropped.
pub(super) struct Mapping {
    router: Gateway,
    inside: SocketAddr,
    /// The router's port, once it has granted one.
    outside: Option<u16>,
    lease: Duration,
}

impl Mapping {
    pub(super) fn find_router(port: u16, terms: Terms) -> Result<Self, Refusal> {
        let search = || {
            let mut options = SearchOptions::default();
            options.bind_addr = SocketAddr::new(facing(terms.search), 0);
            options.broadcast_address = terms.search;
            options.timeout = Some(terms.patience);
            if !terms.search.ip().is_multicast() {
                // A router that is asked by its address is wanted there, even on loopback.
                options.allowed_gateway_ips = vec![terms.search.ip()];
            }
            let router = igd_next::search_gateway(options).ok()?;
            // Connecting sends nothing, and makes the system pick the address that faces the router.
            let probe = bind_for(router.addr).ok()?;
            probe.connect(router.addr).ok()?;
            let inside = SocketAddr::new(probe.local_addr().ok()?.ip(), port);
            Some(Self {
                router,
                inside,
                outside: None,
                lease: terms.lease,
            })
        };
        search().ok_or(Refusal::NoRouter(port))
    }

    /// Makes or renews the mapping, and gives its public address.
    pub(super) fn open(&mut self) -> Result<SocketAddr, Refusal> {
        let ip = self
            .router
            .get_external_ip()
            .map_err(|error| self.declined(&error))?;
        if ip.is_unspecified() {
            return Err(Refusal::Offline);
        }
        if is_private(ip) {
            return Err(Refusal::DoubleNat(ip));
        }
        let first = self.outside.unwrap_or(self.inside.port());
        for port in (first..=u16::MAX).take(PORTS_TRIED) {
            match self.add(port) {
                Ok(()) => {
                    self.outside = Some(port);
                    return Ok(SocketAddr::new(ip, port));
                }
                // Whatever is there now is somebody else's, and not ours to remove.
                Err(AddPortError::PortInUse) => self.outside = None,
                Err(AddPortError::SamePortValuesRequired) => break,
                Err(error) => return Err(self.declined(&error)),
            }
        }
        Err(Refusal::Taken(self.inside.port()))
    }

    fn add(&self, port: u16) -> Result<(), AddPortError> {
        let add = |seconds| {
            self.router
                .add_port(UDP, port, self.inside, seconds, "Underhush")
        };
        // To a router, a lease of zero is one without end.
        match add(self.lease.as_secs().clamp(1, u32::MAX.into()) as u32) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
            added => added,
        }
    }

    fn declined(&self, error: &dyn std::error::Error) -> Refusal {
        // The error can quote whatever the router sent.
        let why = plain(error.to_string().trim_end_matches('.'), 80);
        Refusal::Declined {
            port: self.inside.port(),
            why,
        }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if let Some(port) = self.outside {
            let _ = self.router.remove_port(UDP, port);
        }
    }
}

fn is_private(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            let providers_nat = matches!(ip.octets(), [100, 64..128, ..] | [192, 0, 0, _]);
            ip.is_private() || ip.is_link_local() || ip.is_loopback() || providers_nat
        }
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local() || ip.is_loopback(),
    }
}
