//! The name of a web site, as browsers send it.

use std::str::FromStr;

use axum::http::{HeaderValue, Uri};
use ponghauki_rules::excerpt;

/// A scheme, a host and a port, such as `http://localhost:3000`.
///
/// ```
/// use ponghauki_web::Origin;
///
/// assert_eq!("HTTPS://Example.org:443/".parse::<Origin>()?, "https://example.org".parse()?);
/// assert!("*".parse::<Origin>().is_err());
/// # Ok::<(), ponghauki_web::BadOrigin>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(pub(crate) HeaderValue);

/// Text that names no one web site.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is no origin; name one site by its scheme, host and port, such as http://localhost:3000",
    excerpt(.0)
)]
pub struct BadOrigin(String);

impl FromStr for Origin {
    type Err = BadOrigin;

    fn from_str(text: &str) -> Result<Self, BadOrigin> {
        let as_sent = || {
            let uri: Uri = text.trim().to_ascii_lowercase().parse().ok()?;
            let (scheme, site) = (uri.scheme_str()?, uri.authority()?.as_str());
            let usual_port = if scheme == "https" { ":443" } else { ":80" };
            let site = site.strip_suffix(usual_port).unwrap_or(site);
            let is_whole_site = uri.path_and_query()? == "/" && !site.contains(['*', '@']);
            format!("{scheme}://{site}").parse().ok().filter(|_| is_whole_site)
        };
        as_sent().map(Self).ok_or_else(|| BadOrigin(text.to_owned()))
    }
}
