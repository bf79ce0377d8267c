# Packs a tree that is already built. `make dist` defines ofverbs_version and ofverbs_root.

# RHEL 7's rpm cannot unpack zstd, and FIPS mode refuses MD5.
%global _binary_payload w9.gzdio
%global _binary_filedigest_algorithm 8
# The files stay byte for byte as the tarball has them.
%global __os_install_post %{nil}
%global debug_package %{nil}
%global _build_id_links none
# The libraries in the private directory are not for other packages to depend on.
%global __provides_exclude_from ^/usr/lib64/ofverbs/
# The pkg-config files would pull in rdma-core-devel, which a compute node does not need. The façades
# name libraries that a host may lack, and are used only where it has them.
%global __requires_exclude_from ^/usr/(lib64/pkgconfig|lib64/ofverbs/run|share)/

Name: ofverbs
Version: %{ofverbs_version}
Release: 1
Summary: OFED's XRC verbs on today's rdma-core
License: MIT OR Apache-2.0

%description
Lets programs written or compiled for OFED's old XRC (eXtended Reliable
Connection) verbs run unmodified on today's rdma-core. It has the library, its
headers, and the ofv command. Rebuilding a program also needs rdma-core-devel.

%install
cp -a "%{ofverbs_root}/." "%{buildroot}"

%post -p /sbin/ldconfig

%postun -p /sbin/ldconfig

%files
%defattr(-,root,root,-)
/usr/bin/*
/usr/include/infiniband/*
/usr/lib64/libofverbs.so*
/usr/lib64/ofverbs
/usr/lib64/pkgconfig/*
/usr/share/bash-completion/completions/*
/usr/share/fish/vendor_completions.d/*
/usr/share/zsh/site-functions/*
/usr/share/modulefiles/ofverbs
%doc /usr/share/man/man*/*
%doc /usr/share/doc/ofverbs
