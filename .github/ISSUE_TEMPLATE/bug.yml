name: Bug report
description: The game crashed, or did something wrong.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: What you did, what you expected, and what came of it.
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: Version
      description: What `underhush --version` prints.
    validations:
      required: true
  - type: input
    id: cave
    attributes:
      label: Seed and depth
      description: The pause menu shows them. With these we can make the same cave.
  - type: dropdown
    id: company
    attributes:
      label: How were you playing?
      options: [Alone, Hosting, Joined by address, Joined through Steam, A dedicated server, A command with no window]
  - type: input
    id: machine
    attributes:
      label: System, graphics card and sound devices
    validations:
      required: true
  - type: textarea
    id: logs
    attributes:
      label: Logs
      description: >-
        Attach the newest files from `logs` in the data folder, above all any `crash-….txt`. That is
        `~/.local/share/underhush` on Linux, `%APPDATA%\Underhush\data` on Windows and
        `~/Library/Application Support/Underhush` on macOS. A zipped save helps too. Do not attach
        `profile.toml`, which holds the secret by which hosts know you.
