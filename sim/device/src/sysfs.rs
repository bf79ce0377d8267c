//! The part of sysfs by which libibverbs, libibumad and MPI libraries find a host's adapters.

use std::fmt::Display;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use ofv_sim_wire::{FIRST_MINOR, MAJOR};

use crate::adapter::{Adapter, GidKind};
use crate::options::{Link, Options};

pub fn write(root: &Path, adapters: &[Adapter], options: &Options) -> io::Result<()> {
    put(&root.join("class/infiniband_verbs"), &[("abi_version", "6")])?;
    for (index, adapter) in (0..).zip(adapters) {
        let pci = root.join(format!("devices/pci0000:00/0000:{:02x}:00.0", index + 1));
        write_pci(&pci, adapter)?;
        let node = add_to_class(root, &pci, "infiniband_verbs", &format!("uverbs{index}"))?;
        let numbers = format!("{MAJOR}:{}", FIRST_MINOR + index);
        put(&node, &[("ibdev", &adapter.name), ("dev", &numbers), ("abi_version", "1")])?;

        let (dir, card) = (add_to_class(root, &pci, "infiniband", &adapter.name)?, adapter.card);
        let guid = in_groups(&adapter.guid().to_be_bytes());
        let device = [
            ("node_type", "1: CA"),
            ("node_guid", &guid),
            ("sys_image_guid", &guid),
            ("board_id", card.board),
            ("hca_type", &format!("MT{}", card.part)),
            ("fw_ver", &card.firmware.map(|part| part.to_string()).join(".")),
            ("hw_rev", "0x0"),
        ];
        put(&dir, &device)?;
        for port in adapter.ports() {
            write_port(&dir.join(format!("ports/{port}")), adapter, port, options)?;
        }
    }
    Ok(())
}

/// Makes a directory below the PCI device's, and the links between them. UCX finds the PCI ids by
/// going up from where the class's link leads.
fn add_to_class(root: &Path, pci: &Path, class: &str, name: &str) -> io::Result<PathBuf> {
    let (dir, links) = (pci.join(class).join(name), root.join("class").join(class));
    fs::create_dir_all(&dir)?;
    fs::create_dir_all(&links)?;
    symlink(pci, dir.join("device"))?;
    symlink(&dir, links.join(name))?;
    Ok(dir)
}

fn write_pci(dir: &Path, adapter: &Adapter) -> io::Result<()> {
    let part = adapter.card.part;
    let subclass = if adapter.link == Link::Infiniband { "07" } else { "00" };
    let files = [
        ("vendor", "0x15b3"),
        ("device", &format!("{part:#06x}")),
        ("class", &format!("0x02{subclass}00")),
        ("numa_node", "-1"),
        ("modalias", &format!("pci:v000015B3d{part:08X}sv000015B3sd00000007bc02sc{subclass}i00")),
    ];
    put(dir, &files)
}

fn write_port(dir: &Path, adapter: &Adapter, port: u8, options: &Options) -> io::Result<()> {
    /// Only verbs report this capability, that GIDs are IP addresses.
    const IP_GIDS: u32 = 1 << 26;
    const V1: &str = "IB/RoCE v1";

    let (layer, manager, hidden) = match adapter.link {
        Link::Infiniband => ("InfiniBand", "0x1", 0),
        Link::Ethernet => ("Ethernet", "0x0", IP_GIDS),
    };
    let (speed, lanes) = (options.speed(), options.width as u32);
    let link = format!("{lanes}X {speed:?}").to_uppercase();
    let files = [
        ("link_layer", layer),
        ("state", "4: ACTIVE"),
        ("phys_state", "5: LinkUp"),
        ("rate", &format!("{} Gb/sec ({link})", speed.gigabits() * lanes)),
        ("cap_mask", &format!("{:#010x}", adapter.port_capabilities() & !hidden)),
        ("lid", &format!("{:#x}", adapter.lid(port))),
        ("lid_mask_count", "0"),
        ("sm_lid", manager),
        ("sm_sl", "0"),
    ];
    put(dir, &files)?;

    let gids = || (0..adapter.gid_table_size()).map(|index| adapter.gid(port, index));
    let addresses = gids().map(|gid| in_groups(&gid.map_or([0; 16], |gid| gid.address.octets())));
    put_table(&dir.join("gids"), addresses)?;
    let kinds =
        gids().map(|gid| gid.filter(|gid| gid.kind == GidKind::V2).map_or(V1, |_| "RoCE v2"));
    put_table(&dir.join("gid_attrs/types"), kinds)?;
    if adapter.link == Link::Ethernet {
        put_table(&dir.join("gid_attrs/ndevs"), gids().flatten().map(|_| "lo"))?;
    }
    let pkeys = (0..adapter.pkey_table_size()).map(|index| adapter.pkey(index).unwrap_or(0));
    put_table(&dir.join("pkeys"), pkeys.map(|pkey| format!("{pkey:#06x}")))
}

/// A file for each entry, named by its index. Most entries are empty, and share one inode.
fn put_table<T: Display + PartialEq>(
    dir: &Path,
    entries: impl Iterator<Item = T>,
) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    let mut last = None;
    for (index, entry) in entries.enumerate() {
        let path = dir.join(index.to_string());
        match &last {
            Some((same, file)) if *same == entry => fs::hard_link(file, path)?,
            _ => {
                fs::write(&path, format!("{entry}\n"))?;
                last = Some((entry, path));
            }
        }
    }
    Ok(())
}

fn put(dir: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    files.iter().try_for_each(|(name, text)| fs::write(dir.join(name), format!("{text}\n")))
}

fn in_groups(bytes: &[u8]) -> String {
    let groups = bytes.chunks(2).map(|pair| format!("{:02x}{:02x}", pair[0], pair[1]));
    groups.collect::<Vec<_>>().join(":")
}
