---
# Three controllers and three brokers, with TLS from files, Kerberos and audit.
corvid:
  vars:
    corvid_profiles: [tls, kerberos, audit]
    corvid_admins: ["User:kafka-admin"]
    corvid_keystore: "{{ inventory_dir }}/files/{{ inventory_hostname }}.p12"
    corvid_truststore: "{{ inventory_dir }}/files/ca.pem"
    corvid_keytab: "{{ inventory_dir }}/files/{{ inventory_hostname }}.keytab"
    corvid_realm: BANK.EXAMPLE
    corvid_secrets:
      ssl.keystore.password: "{{ lookup('ansible.builtin.env', 'KEYSTORE_PASSWORD') }}"
  children:
    corvid_controllers:
      vars:
        corvid_heap: 2G
      hosts:
        controller1.bank.example: {corvid_node_id: 101}
        controller2.bank.example: {corvid_node_id: 102}
        controller3.bank.example: {corvid_node_id: 103}
    corvid_brokers:
      vars:
        corvid_heap: 6G
      hosts:
        kafka1.bank.example: {corvid_node_id: 1, corvid_rack: hall-a}
        kafka2.bank.example: {corvid_node_id: 2, corvid_rack: hall-b}
        kafka3.bank.example: {corvid_node_id: 3, corvid_rack: hall-c}
