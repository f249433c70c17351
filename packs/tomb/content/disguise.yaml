patches: { flask: { append: { rules: [disguise] } } }
