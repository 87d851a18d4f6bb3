package io.corvid.console.api;

import io.corvid.console.access.Right;

/** For what a route's caller needs its right. The router checks that, so no handler can forget to. */
enum Scope {
    /** The resource that the parameter {@code name} names. */
    NAMED,
    /** Any name. The handler leaves out those for which they lack it. */
    LISTED,
    /** Every name. */
    CLUSTER;

    void check(Call call, Right right) {
        switch (this) {
            case NAMED -> call.caller().require(right, call.name());
            case LISTED -> call.caller().requireSomewhere(right);
            case CLUSTER -> call.caller().requireEverywhere(right);
        }
    }
}
