select in_step()
