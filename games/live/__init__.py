"""What runs on the event loop: sockets, pushes, presence and the scheduler."""
