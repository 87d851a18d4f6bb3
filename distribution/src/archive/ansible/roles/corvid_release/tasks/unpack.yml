---
- name: Make room for the release
  ansible.builtin.file:
    path: "{{ corvid_root }}/releases/partial"
    state: "{{ item }}"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0750"
  loop: [absent, directory]

- name: Unpack it, and give it its name only once it is whole
  when: not ansible_check_mode
  block:
    - name: Unpack the archive
      ansible.builtin.unarchive:
        src: "{{ corvid_archive }}"
        dest: "{{ corvid_root }}/releases/partial"
        extra_opts: [--strip-components=1, --no-same-owner, --same-permissions]

    # These two outlive a release.
    - name: Give it the host's plugins and libraries, and its name
      ansible.builtin.shell:
        cmd: chmod -R go-w . && rm -r plugins libs && ln -s ../../plugins ../../libs . && mv ../partial ../{{ corvid_release_name | quote }}
        chdir: "{{ corvid_root }}/releases/partial"
      changed_when: true
