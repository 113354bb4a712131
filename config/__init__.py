import gc

# At the default of 700, starting up and every large query spend much of their time collecting.
gc.set_threshold(50_000)
