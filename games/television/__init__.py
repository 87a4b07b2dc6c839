"""Any table on a big screen, which has no seat and sees only the public view."""
