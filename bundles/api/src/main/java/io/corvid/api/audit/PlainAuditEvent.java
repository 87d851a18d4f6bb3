package io.corvid.api.audit;

import java.time.Instant;

record PlainAuditEvent(
        String id, Instant time, String type, String subject, String principal, String outcome, String toJson)
        implements AuditEvent {}
