# Prometheus alert rules for Corvid. Scrape every node, with one job for each cluster. docs/metrics.md has the metrics.
groups:
  - name: corvid-cluster
    rules:
      - alert: CorvidNodeDown
        expr: up == 0 and on (job, instance) max_over_time(corvid_node_ready[1d])
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer."}
      - alert: CorvidNodeNotReady
        expr: corvid_node_ready == 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} is not ready. 'corvid status' says why."}
      - alert: CorvidNoActiveController
        expr: max by (job) (corvid_quorum_leader) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No node of {{ $labels.job }} is the active controller."}
      - alert: CorvidBrokerFenced
        expr: max by (job, broker) (corvid_cluster_broker_up) == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Broker {{ $labels.broker }} is out of touch with the controller."}
      - alert: CorvidPartitionsOffline
        expr: max by (job) (corvid_cluster_offline_partitions) > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} partitions have no leader."}
      - alert: CorvidPartitionsUnderMinIsr
        expr: max by (job) (corvid_cluster_under_min_isr_partitions) > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} partitions refuse writes with acks=all."}
      - alert: CorvidPartitionsUnderReplicated
        expr: max by (job) (corvid_cluster_under_replicated_partitions) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} partitions have a replica out of sync."}

  - name: corvid-storage
    rules:
      - alert: CorvidLogDirOffline
        expr: corvid_log_dir_online == 0
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.directory }} of broker {{ $labels.broker }} has failed."}
      - alert: CorvidLogDirAlmostFull
        expr: corvid_log_dir_free_bytes / corvid_log_dir_capacity_bytes < 0.1
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.directory }} of broker {{ $labels.broker }} has under a tenth free."}
      - alert: CorvidLogDirFillingUp
        expr: >
          predict_linear(corvid_log_dir_free_bytes[6h], 24 * 3600) < 0
          and corvid_log_dir_free_bytes / corvid_log_dir_capacity_bytes < 0.4
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.directory }} of broker {{ $labels.broker }} will be full within a day."}

  - name: corvid-consumers
    rules:
      - alert: CorvidGroupBehind
        expr: max by (job, group, topic) (kafka_consumergroup_group_lag_seconds{group!~"__corvid_archive_.*"}) > 900
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.group }} is {{ $value | humanizeDuration }} behind on {{ $labels.topic }}."
      - alert: CorvidLagIncomplete
        expr: corvid_lag_complete == 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot read the offsets of every group."}

  - name: corvid-security
    rules:
      - alert: CorvidCertificateEnding
        expr: corvid_certificate_expiry_timestamp_seconds - time() < 14 * 24 * 3600
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "The certificate of {{ $labels.subject }} on {{ $labels.instance }} ends within 14 days."}
      - alert: CorvidAuthorizerMissing
        expr: increase(corvid_parked_requests_expired_total[5m]) > 0
        labels: {severity: critical}
        annotations: {summary: "Requests to {{ $labels.instance }} wait for an authorizer in vain."}
      - alert: CorvidAuditProviderBehind
        expr: corvid_audit_backlog_events > 0 and corvid_audit_provider_failing == 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.provider }} on {{ $labels.instance }} has not taken {{ $value }} events."}
      - alert: CorvidAuditJournalFilling
        expr: corvid_audit_journal_held_bytes / corvid_audit_journal_limit_bytes > 0.5
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Undelivered events take half the journal of {{ $labels.instance }}. At 90% changes stop."}
      - alert: CorvidAuditEventsLost
        expr: increase(corvid_audit_lost_events_total[1h]) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} has lost audit events."}
      - alert: CorvidRecordsRefused
        expr: sum by (job, topic) (rate(corvid_refused_records_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "A producer keeps breaking the policy of {{ $labels.topic }}."}

  - name: corvid-bundles
    rules:
      - alert: CorvidBundleFailed
        expr: corvid_bundle_active == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.bundle }} on {{ $labels.instance }} has failed. 'corvid status' says why."}
      - alert: CorvidPartUnwell
        expr: sum without (state) (corvid_health_state{state!="ready"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.check }} on {{ $labels.instance }} is not well. 'corvid status' says why."}
      - alert: CorvidSwapRolledBack
        expr: increase(corvid_bundle_swaps_total{outcome="rolled_back"}[15m]) > 0
        labels: {severity: warning}
        annotations: {summary: "A change of {{ $labels.bundle }} on {{ $labels.instance }} was rolled back."}
      - alert: CorvidMetricsMissing
        expr: corvid_metrics_source_up == 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The metrics of {{ $labels.bundle }} on {{ $labels.instance }} cannot be read."}

  - name: corvid-copies
    rules:
      - alert: CorvidTieringFailing
        expr: corvid_tiered_healthy == 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Tiered storage on {{ $labels.instance }} is held up, so its disks are filling."}
      - alert: CorvidArchiveHeldUp
        expr: min by (job, archive) (corvid_archive_healthy) == 0
        for: 10m
        labels: {severity: critical}
        annotations: {summary: "The archive {{ $labels.archive }} is held up. 'corvid archive status' says why."}
      # An archive's group commits what is in the bucket. Keep the limit above the longest --flush-interval.
      - alert: CorvidArchiveBehind
        expr: max by (job, group) (kafka_consumergroup_group_lag_seconds{group=~"__corvid_archive_.*"}) > 7200
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.group }} is {{ $value | humanizeDuration }} behind."}
      - alert: CorvidArchiveLeftPaused
        expr: max by (job, archive) (corvid_archive_paused) == 1
        for: 4h
        labels: {severity: warning}
        annotations: {summary: "The archive {{ $labels.archive }} has been paused for four hours."}
      - alert: CorvidRestoreFailed
        expr: corvid_archive_restore_stage{stage="failed"} == 1
        labels: {severity: warning}
        annotations: {summary: "The restore of {{ $labels.archive }} has failed."}
      - alert: CorvidMirrorUnhealthy
        expr: min by (job, source, target) (corvid_mirror_healthy) == 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.source }} to {{ $labels.target }} has a fault. See 'corvid mirror status'."}
      - alert: CorvidMirrorBehind
        expr: max by (job, source, target) (corvid_mirror_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.target }} is {{ $value | humanizeDuration }} behind {{ $labels.source }}."}
