package io.corvid.platform;

import io.corvid.api.audit.Act;

/**
 * Someone who acts through the operating system.
 *
 * @param sudoCaller who they were before sudo, by their own environment's word; empty if they did not use it
 */
public record OsUser(String name, String sudoCaller) {
    public Act sign(Act act, String way) {
        Act signed = act.by("OS:" + name, way);
        return sudoCaller.isEmpty() ? signed : signed.with("sudo", sudoCaller);
    }
}
