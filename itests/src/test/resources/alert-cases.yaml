# For "promtool test rules", beside the archive's alerts.yaml.
rule_files: [alerts.yaml]
tests:
  - name: a node that has gone is missed, and another program's target is not
    interval: 1m
    input_series:
      - {series: 'up{job="bank", instance="a"}', values: 1x4 0x30}
      - {series: 'corvid_node_ready{job="bank", instance="a"}', values: 1x4 stale}
      - {series: 'up{job="other", instance="b"}', values: 0x35}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="CorvidNodeDown", instance="a"}', value: 1}]

  - name: an alert on the cluster outlasts a change of controller, and one on a group a change of leader
    interval: 1m
    input_series:
      - {series: 'corvid_cluster_under_replicated_partitions{job="bank", instance="a"}', values: 3x5 stale}
      - {series: 'corvid_cluster_under_replicated_partitions{job="bank", instance="b"}', values: _x6 3x10}
      - {series: 'kafka_consumergroup_group_lag_seconds{job="bank", instance="a", group="late", topic="t"}', values: 999x5 stale}
      - {series: 'kafka_consumergroup_group_lag_seconds{job="bank", instance="b", group="late", topic="t"}', values: _x6 999x10}
      - {series: 'kafka_consumergroup_group_lag_seconds{job="bank", instance="b", group="done", topic="t"}', values: 0x16}
    promql_expr_test:
      - expr: count by (alertname, group) (ALERTS{alertstate="firing"})
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="CorvidPartitionsUnderReplicated"}', value: 1}
          - {labels: '{alertname="CorvidGroupBehind", group="late"}', value: 1}

  - name: rules that join two metrics find their pairs
    interval: 1m
    input_series:
      - {series: 'corvid_log_dir_free_bytes{instance="a", directory="/full"}', values: 5x20}
      - {series: 'corvid_log_dir_capacity_bytes{instance="a", directory="/full"}', values: 100x20}
      - {series: 'corvid_log_dir_free_bytes{instance="a", directory="/roomy"}', values: 50x20}
      - {series: 'corvid_log_dir_capacity_bytes{instance="a", directory="/roomy"}', values: 100x20}
      - {series: 'corvid_audit_backlog_events{instance="a", provider="siem"}', values: 9x20}
      - {series: 'corvid_audit_provider_failing{instance="a", provider="siem"}', values: 1x20}
      - {series: 'corvid_audit_backlog_events{instance="a", provider="busy"}', values: 9x20}
      - {series: 'corvid_audit_provider_failing{instance="a", provider="busy"}', values: 0x20}
    promql_expr_test:
      - expr: count by (alertname, directory, provider) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="CorvidLogDirAlmostFull", directory="/full"}', value: 1}
          - {labels: '{alertname="CorvidAuditProviderBehind", provider="siem"}', value: 1}

  - name: a quorum that is lost is told of, and an archive that waits for its flush is not
    interval: 1m
    input_series:
      - {series: 'corvid_quorum_leader{job="bank", instance="a"}', values: 1x4 stale}
      - {series: 'corvid_quorum_leader{job="bank", instance="b"}', values: 0x20}
      - {series: 'kafka_consumergroup_group_lag_seconds{job="bank", group="__corvid_archive_all", topic="t"}', values: 3000x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{alertname="CorvidNoActiveController"}', value: 1}]
