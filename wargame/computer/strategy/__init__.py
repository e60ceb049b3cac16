"""Which objective each unit is for, from an estimate of how each objective's fight will go."""
