//! The name of the CPU.

/// As the system reports it, or else the architecture.
pub(crate) fn cpu_name() -> String {
    let linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(info.lines().find_map(|line| line.strip_prefix("model name"))?.split_once(':')?.1.to_owned())
    };
    let macos = || {
        let mut sysctl = cfg!(target_os = "macos").then(|| std::process::Command::new("/usr/sbin/sysctl"))?;
        String::from_utf8(sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?.stdout).ok()
    };
    let windows = || std::env::var("PROCESSOR_IDENTIFIER").ok();
    let name = linux().or_else(macos).or_else(windows).filter(|name| !name.trim().is_empty());
    name.as_deref().unwrap_or(std::env::consts::ARCH).trim().to_owned()
}
