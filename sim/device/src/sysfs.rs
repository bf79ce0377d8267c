//! The part of sysfs by which libibverbs finds adapters and picks their provider.

use std::fs;
use std::io;
use std::path::Path;

use ofv_sim_wire::{FIRST_MINOR, MAJOR};

use crate::adapter::{Adapter, PORTS};
use crate::options::Link;

/// A ConnectX-5.
const MODALIAS: &str = "pci:v000015B3d00001017sv000015B3sd00000007bc02sc07i00";

pub fn write(root: &Path, adapters: &[Adapter], link: Link) -> io::Result<()> {
    let put = |path: String, text: &str| {
        let path = root.join("class").join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, format!("{text}\n"))
    };
    put("infiniband_verbs/abi_version".into(), "6")?;
    for (index, adapter) in (0..).zip(adapters) {
        let node = format!("infiniband_verbs/uverbs{index}");
        put(format!("{node}/ibdev"), &adapter.name)?;
        put(format!("{node}/dev"), &format!("{MAJOR}:{}", FIRST_MINOR + index))?;
        put(format!("{node}/abi_version"), "1")?;
        put(format!("{node}/device/modalias"), MODALIAS)?;

        let device = format!("infiniband/{}", adapter.name);
        put(format!("{device}/node_type"), "1: CA")?;
        put(format!("{device}/node_guid"), &in_groups(&adapter.guid().to_be_bytes()))?;
        put(format!("{device}/board_id"), "ofv-sim")?;
        put(format!("{device}/device/modalias"), MODALIAS)?;
        for port in 1..=PORTS {
            let gid_type = if link == Link::Ethernet { "RoCE v2" } else { "IB/RoCE v1" };
            put(format!("{device}/ports/{port}/gids/0"), &in_groups(&adapter.gid(port)))?;
            put(format!("{device}/ports/{port}/gid_attrs/types/0"), gid_type)?;
            put(format!("{device}/ports/{port}/pkeys/0"), "0xffff")?;
        }
    }
    Ok(())
}

fn in_groups(bytes: &[u8]) -> String {
    let groups = bytes.chunks(2).map(|pair| format!("{:02x}{:02x}", pair[0], pair[1]));
    groups.collect::<Vec<_>>().join(":")
}
