- insert:
    - id: shell-bridge
      name: dsh-shell-bridge
