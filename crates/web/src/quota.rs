//! Sharing something scarce among network addresses.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A panic in one request must not shut everybody out, and none leaves a count half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number of permits, of which each address may hold only some.
pub struct Quota {
    in_all: usize,
    per_address: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    in_all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One permit of a [`Quota`], given back when dropped.
pub struct Permit {
    quota: Arc<Quota>,
    address: Option<IpAddr>,
}

impl Quota {
    pub fn new(in_all: usize, per_address: usize) -> Arc<Self> {
        Arc::new(Self { in_all, per_address, held: Mutex::default() })
    }

    /// A quota of which one address may hold a quarter.
    pub fn in_quarters(in_all: usize) -> Arc<Self> {
        Self::new(in_all, in_all.div_ceil(4))
    }

    /// Whether [`Quota::take`] would refuse `address`.
    pub fn is_spent(&self, address: IpAddr) -> bool {
        self.refuses(&lock(&self.held), Some(subscriber(address)))
    }

    /// A permit, if one is free. With no address, only the total counts.
    pub fn take(self: &Arc<Self>, address: Option<IpAddr>) -> Option<Permit> {
        let (address, mut held) = (address.map(subscriber), lock(&self.held));
        if self.refuses(&held, address) {
            return None;
        }
        held.in_all += 1;
        if let Some(address) = address {
            *held.by_address.entry(address).or_default() += 1;
        }
        Some(Permit { quota: self.clone(), address })
    }

    fn refuses(&self, held: &Held, address: Option<IpAddr>) -> bool {
        let own = address.and_then(|address| held.by_address.get(&address));
        held.in_all >= self.in_all || own.is_some_and(|&own| own >= self.per_address)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = lock(&self.quota.held);
        held.in_all -= 1;
        if let Some(address) = self.address
            && let Some(own) = held.by_address.remove(&address)
            && own > 1
        {
            held.by_address.insert(address, own - 1);
        }
    }
}

/// One IPv6 subscriber has a whole /64 to choose addresses from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_limited_by_subscriber_and_in_all_and_come_back() {
        let quota = Quota::new(3, 1);
        let take = |address: &str| quota.take(address.parse().ok());
        let first = take("2001:db8::1").unwrap();
        assert!(take("2001:db8::2").is_none());
        let _second = take("192.0.2.1").unwrap();
        assert!(take("::ffff:192.0.2.1").is_none());
        let _third = take("2001:db8:0:1::1").unwrap();
        assert!(take("192.0.2.2").is_none() && quota.take(None).is_none());
        drop(first);
        assert!(take("2001:db8::2").is_some());
    }
}
