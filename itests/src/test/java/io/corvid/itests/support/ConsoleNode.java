package io.corvid.itests.support;

/** A node with the console, shared by the tests that leave it as they found it. Anybody may use what has no ACL. */
public final class ConsoleNode {
    public static final Node NODE = User.guardedNode("broker,acl,restricted,audit-log,registry,console")
            .set("super.users", "User:ANONYMOUS;User:chief")
            .set("allow.everyone.if.no.acl.found", true)
            .set("corvid.console.hosts", "Console.Bank.Example");

    public static final Registry REGISTRY = Registry.on(NODE);
    public static final Console ROOT = Console.firstAdministrator(NODE.start());
    public static final Clients CLIENTS = NODE.clients();

    private ConsoleNode() {}
}
