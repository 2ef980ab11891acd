//! The name of a web site, as browsers send it.

use std::str::FromStr;

use axum::http::{HeaderValue, Uri};
use ponghauki_rules::excerpt;

/// A scheme, a host and a port, such as `http://localhost:3000`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(pub(crate) HeaderValue);

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let as_sent = || {
            let uri: Uri = text.trim().to_ascii_lowercase().parse().ok()?;
            let (scheme, site) = (uri.scheme_str()?, uri.authority()?.as_str());
            let usual_port = if scheme == "https" { ":443" } else { ":80" };
            let site = site.strip_suffix(usual_port).unwrap_or(site);
            let is_whole_site = uri.path_and_query()? == "/" && !site.contains(['*', '@']);
            format!("{scheme}://{site}").parse().ok().filter(|_| is_whole_site)
        };
        let cure = "name one site by its scheme, host and port, such as http://localhost:3000";
        as_sent().map(Self).ok_or_else(|| format!("{} is no origin; {cure}", excerpt(text)))
    }
}
