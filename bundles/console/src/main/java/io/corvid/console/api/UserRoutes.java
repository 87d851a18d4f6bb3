package io.corvid.console.api;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.node.OwnRules;
import io.corvid.users.accounts.Account;
import io.corvid.users.accounts.Accounts;
import io.corvid.users.accounts.Grant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Manages users. Whoever sets a password can log in under that name, so this needs what changing a SCRAM user does. */
record UserRoutes(Accounts accounts) {
    private record Row(String name, boolean hasPassword, List<String> roles) {}

    void addTo(Router router) {
        router.cluster("GET users", Right.INSPECT, this::list);
        router.cluster("POST user", Right.ADMINISTER, this::save);
        router.cluster("DELETE user", Right.ADMINISTER, this::remove);
    }

    /** Runs a check of the users' bundle, whose complaint is for the user. */
    static void checked(Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException e) {
            throw Problem.malformed(String.valueOf(e.getMessage()));
        }
    }

    private Object list(Call call) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE);
        return call.page(accounts.all().stream()
                .filter(account -> call.search().test(account.name()))
                .map(account -> new Row(account.name(), account.hasPassword(), account.roles()))
                .toList());
    }

    private static String other(Call call, EventType type) {
        String name = Account.normalized(call.name()).strip();
        call.caller().requireOnCluster(type.on(name), Operation.ALTER);
        call.caller().requireOnCluster(type.on(name), Operation.ALTER_LOGINS);
        if (name.equals(call.caller().account().name())) {
            throw Problem.conflict(
                    "Another administrator must change your roles or remove you, so that one is always left.");
        }
        return name;
    }

    private Object save(Call call) throws IOException {
        String name = other(call, EventType.USER_ROLES);
        List<Grant> grants = new ArrayList<>();
        checked(() -> call.body().list("roles").forEach(role -> grants.add(Grant.parse(role))));
        checked(() -> Account.checkGrants(name, grants));
        Optional<Account> before = accounts.find(name);
        if (before.isPresent() && call.body().flag("isNew")) {
            throw Problem.conflict("There is a user of that name. Edit them in the list.");
        }
        Optional<String> password = call.body()
                .optionalText("password")
                .filter(typed -> !typed.isEmpty())
                .map(Account::normalized);
        if (password.isPresent()) {
            checked(() -> Account.checkPassword(name, password.get()));
            refuseIfPrivileged(call.caller(), name);
            call.caller()
                    .audited(
                            (before.isPresent() ? EventType.USER_ALTER : EventType.USER_ADD).on(name),
                            () -> accounts.setPassword(name, password.get()));
        }
        List<String> old = before.map(Account::roles).orElse(List.of());
        List<String> roles = grants.stream().map(Grant::toString).toList();
        if (!roles.equals(old)) {
            call.caller()
                    .audited(
                            EventType.USER_ROLES.on(name).with("old", old).with("new", roles),
                            () -> accounts.setGrants(name, grants));
        }
        return Map.of();
    }

    /** No authorizer is asked about a super user, and a node may read every hash. */
    private static void refuseIfPrivileged(Caller caller, String name) {
        String principal = "User:" + name;
        Ruling onCluster = caller.rulings(
                        principal,
                        caller.address(),
                        Operation.ALTER,
                        ResourceType.CLUSTER,
                        List.of(ResourceType.CLUSTER_NAME))
                .get(0);
        Ruling onHashes = caller.rulings(
                        principal, caller.address(), Operation.READ, ResourceType.TOPIC, List.of(OwnRules.USERS_TOPIC))
                .get(0);
        if (isBy(OwnRules.SUPER_USER, onCluster) || (onHashes.allows() && !isBy(OwnRules.OPEN, onHashes))) {
            throw caller.refusal(
                    EventType.USER_ALTER.on(name),
                    principal + " is a super user or a node. Only 'corvid user add' sets such a password.");
        }
    }

    private static boolean isBy(Ruling rule, Ruling ruling) {
        return rule.toString().equals(ruling.toString());
    }

    private Object remove(Call call) throws IOException {
        String name = other(call, EventType.USER_REMOVE);
        call.requireConfirmation(call.name());
        if (accounts.find(name).isEmpty()) {
            throw Problem.missing("There is no such user.");
        }
        call.caller().audited(EventType.USER_REMOVE.on(name), () -> accounts.remove(name));
        return Map.of();
    }
}
