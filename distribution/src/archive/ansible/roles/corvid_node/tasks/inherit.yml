---
- name: Copy another node's plugins
  vars:
    corvid_node_elder: "{{ corvid_broker_hosts | reject('eq', inventory_hostname) | first }}"
  block:
    - name: Make a directory for them
      ansible.builtin.tempfile:
        state: directory
      register: corvid_node_transit
      delegate_to: localhost
      become: false
      changed_when: false

    - name: List them
      ansible.builtin.find:
        paths: "{{ hostvars[corvid_node_elder].corvid_self.command | dirname }}/plugins"
        patterns: "*.jar"
      register: corvid_node_inherited
      delegate_to: "{{ corvid_node_elder }}"

    - name: Fetch them
      ansible.builtin.fetch:
        src: "{{ item }}"
        dest: "{{ corvid_node_transit.path }}/"
        flat: true
      loop: "{{ corvid_node_inherited.files | map(attribute='path') | list }}"
      delegate_to: "{{ corvid_node_elder }}"
      changed_when: false

    - name: Copy them
      ansible.builtin.copy:
        src: "{{ corvid_node_transit.path }}/{{ item }}"
        dest: "{{ corvid_root }}/plugins/"
        owner: "{{ corvid_owner }}"
        group: "{{ corvid_group }}"
        mode: "0640"
        force: false
      loop: "{{ corvid_node_inherited.files | map(attribute='path') | map('basename') | list }}"
  always:
    - name: Remove that directory
      ansible.builtin.file:
        path: "{{ corvid_node_transit.path }}"
        state: absent
      delegate_to: localhost
      become: false
      changed_when: false
