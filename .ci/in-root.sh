#!/bin/bash
# The checks that installer.sh runs inside its throwaway root. Each stage leaves /passed if all of them hold.
set -euxo pipefail

if [[ $(systemd-detect-virt --container) != systemd-nspawn || ! -d /checkout ]]; then
    echo "This installs and deletes things, so it runs only in a throwaway root. Run: make check-installer" >&2
    exit 2
fi

install=/checkout/systemd/install.sh
python=/opt/stacko/current/bin/python
settings=/etc/stacko/settings.toml
numpy_path='import numpy; print(numpy.__file__)'
export LANG=C.UTF-8

ok() { echo "ok: $*" >>/results; }
fails() { ! "$@"; }
owners_files() { sha256sum "$settings" /var/lib/stacko/*.*; }
service_has() { [[ $(systemctl show --value --property "$1" stacko) == "$2" ]]; }
restarted_from() { fails service_has MainPID "$1" && service_has SubState running; }
page_answers() { $python -c 'import sys, urllib.request as web; web.urlopen(sys.argv[1], timeout=20)' "$1"; }

within() {
    for _ in $(seq "$1"); do
        if "${@:2}"; then return; fi
        sleep 1
    done
    return 1
}

installing() {
    $install
    [[ $($python -c "$numpy_path") == $(/usr/bin/python3 -c "$numpy_path") ]]
    ok "installed, on the system's numpy: $($python -c 'import cv2, numpy, platform as p
print(f"Python {p.python_version()}, numpy {numpy.__version__}, OpenCV {cv2.__version__}")')"
    [[ $(id -Gn stacko | xargs -n 1 | sort | xargs) == "audio gpio stacko video" ]]
    systemctl is-enabled stacko
    systemd-analyze verify --recursive-errors=no /etc/systemd/system/stacko.service
    ok "the user has its groups, and the unit is enabled and verifies"

    stacko history
    stacko pair
    [[ -z $(find /var/lib/stacko ! -user stacko) ]]
    ok "stacko history and stacko pair use the service's data, as its user"

    printf '[pins]\nlibrary = "mock"\n[page]\nport = 8123\n' >>$settings
    local before first
    before=$(owners_files)
    first=$(readlink /opt/stacko/current)

    PIP_NO_INDEX=1 fails $install
    [[ $(echo /opt/stacko/release-*) == "$first" ]]
    stacko history
    ok "an upgrade that cannot download leaves the old release working"

    $install
    [[ ! -e $first && $(owners_files) == "$before" ]]
    grep -q '<port>8123</port>' /etc/avahi/services/stacko.service
    ok "an upgrade replaces the program, and keeps settings and history byte for byte"

    $install --uninstall
    $install --uninstall
    [[ -z $(find /opt /usr/local /etc -name '*stacko*' ! -path /etc/stacko) && $(owners_files) == "$before" ]]
    ok "uninstalling removes the program alone, and can be repeated"
    $install
    apt-get -qy install --no-install-recommends avahi-utils libnss-mdns iproute2
    touch /passed
}

running() {
    trap 'journalctl --no-pager --lines 60 --unit stacko' ERR
    set -E
    within 120 service_has SubState running
    page_answers http://localhost:8123/
    ok "started at boot with no network and no camera, and serves the page"

    local pid
    pid=$(systemctl show --value --property MainPID stacko)
    sleep 40
    service_has MainPID "$pid"
    kill -STOP "$pid"
    within 120 restarted_from "$pid"
    ok "the watchdog leaves a healthy referee alone, and replaces a frozen one"

    pid=$(systemctl show --value --property MainPID stacko)
    kill -KILL "$pid"
    within 60 restarted_from "$pid"
    ok "a killed referee is restarted"

    # A cable from this root to itself: Avahi announces nothing on the loopback device.
    ip link add near type veth peer name far
    ip address add 192.0.2.1/24 dev near
    ip link set near up
    ip link set far up
    within 30 page_answers http://stacko.local:8123/
    avahi-browse --terminate --resolve --parsable _http._tcp | grep 'stacko.local;.*;8123;'
    ok "the page is announced, and answers as stacko.local"

    fails stacko doctor >/doctor.log
    grep -i camera /doctor.log
    within 60 service_has SubState running
    ok "stacko doctor reports the missing camera, and hands back to the service"

    cp $settings /good.toml
    echo 'prot = 1' >>$settings
    systemctl restart stacko || true
    sleep 15
    service_has NRestarts 0
    journalctl --unit stacko | grep prot
    cp /good.toml $settings
    systemctl restart stacko
    ok "broken settings are named in the journal, with no restart loop"

    # ExecReload runs as the service's user, inside its sandbox, just as a press of the buttons would.
    mkdir -p /run/systemd/system/stacko.service.d
    printf '[Service]\nExecReload=%s -c "from stacko_pi.devices.power import power_off; power_off()"\n' $python \
        >/run/systemd/system/stacko.service.d/poweroff.conf
    systemctl daemon-reload
    trap 'ok "the hardened service may power off"; touch /passed; exit' TERM
    trap - ERR
    systemctl reload --no-block stacko
    sleep 60 || true
    exit 1
}

purging() {
    $install --purge
    [[ -z $(find /opt /usr/local /etc /var/lib -name '*stacko*') ]]
    fails id stacko
    ok "purging leaves no file and no user"
    touch /passed
}

"$1"
