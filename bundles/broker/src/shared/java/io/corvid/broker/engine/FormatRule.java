package io.corvid.broker.engine;

import io.corvid.api.node.Node.FirstStart;

/**
 * Decides whether empty storage may be formatted. A controller that has lost its disk looks like a new one, and would
 * vote with no memory, so a controller needs the operator's word.
 *
 * @param alone whether the configuration names no other controller
 * @param loopback whether every listener is on loopback
 */
record FormatRule(boolean broker, boolean controller, boolean staticQuorum, boolean alone, boolean loopback) {
    /** Who the first voters are. */
    enum Voters {
        /** The storage names none: they are in the configuration, or come from the quorum. */
        NONE,
        THIS_NODE,
        INITIAL_CONTROLLERS
    }

    /** For storage that has an empty directory. {@code partly} says that it has a formatted one too. */
    Voters decide(ClusterIdentity identity, boolean partly) throws StartRefused {
        boolean idKnown = partly || !identity.clusterId().isEmpty();
        if (identity.firstStart() == FirstStart.UNSTATED) {
            refuseUnasked(partly);
        }
        if (!controller || identity.firstStart() == FirstStart.JOIN) {
            require(idKnown, "corvid.cluster.id is not set. Set it to the id of the cluster that this node joins.");
            return Voters.NONE;
        }
        if (!identity.initialControllers().isEmpty()) {
            require(
                    !staticQuorum,
                    "corvid.cluster.initial.controllers is for a dynamic quorum, but controller.quorum.voters makes "
                            + "this one static. Remove one of them.");
            require(idKnown, "corvid.cluster.id is not set. Copy all that 'corvid cluster init' printed.");
            require(identity.firstStart() == FirstStart.BOOTSTRAP, controllerAdvice());
            return Voters.INITIAL_CONTROLLERS;
        }
        require(
                alone || (staticQuorum && idKnown),
                "this controller has peers, and all must agree on "
                        + (staticQuorum ? "corvid.cluster.id" : "the voters")
                        + ". Run 'corvid cluster init' once, and add "
                        + (staticQuorum ? "that setting" : "what it prints")
                        + " to every node's file.");
        return staticQuorum ? Voters.NONE : Voters.THIS_NODE;
    }

    private void refuseUnasked(boolean partly) throws StartRefused {
        require(
                !partly,
                "the node's other directories are in use, so a disk may be missing. Mount it, or start once with "
                        + "--join if it is new.");
        require(!controller || (broker && alone && loopback), controllerAdvice());
    }

    private static String controllerAdvice() {
        return "a controller that lost its disk looks like a new one. Start once with --bootstrap for a new cluster, "
                + "or with --join for one that exists.";
    }

    private static void require(boolean condition, String otherwise) throws StartRefused {
        if (!condition) {
            throw new StartRefused(otherwise);
        }
    }
}
