select lifestream.in_step()
