patches:
  tomb: { append: { rules: [scores], keys: { "<": { action: screen, args: [leave], help: go home } } } }
