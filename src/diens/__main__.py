from diens.cli import main

raise SystemExit(main())
