//! Where a browser finds the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

fn url(host: IpAddr, port: u16) -> String {
    format!("http://{}/", SocketAddr::new(host, port))
}

/// From this computer.
pub fn own_url(listening: SocketAddr) -> String {
    let host = Some(listening.ip()).filter(|host| !host.is_unspecified());
    url(host.unwrap_or(Ipv4Addr::LOCALHOST.into()), listening.port())
}

/// From other computers, if the server listens on all of its networks. The likeliest comes first.
pub fn outward_urls(listening: SocketAddr) -> Vec<String> {
    if !listening.ip().is_unspecified() {
        return Vec::new();
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    // An idle bridge for containers has an address too, and so has a cable with no network.
    interfaces.sort_by_key(|interface| (!interface.is_oper_up(), interface.is_link_local()));
    interfaces.iter().map(|interface| url(interface.ip(), listening.port())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn others_are_offered_only_addresses_that_lead_here_from_outside() {
        let [everywhere, private] = ["0.0.0.0:80", "127.0.0.1:80"].map(|it| it.parse().unwrap());
        assert_eq!([own_url(everywhere), own_url(private)], ["http://127.0.0.1:80/"; 2]);
        assert!(outward_urls(private).is_empty());
        let is_outward = |url: &String| !url.contains("//127.") && !url.contains("//0.");
        assert!(outward_urls(everywhere).iter().all(is_outward));
    }
}
