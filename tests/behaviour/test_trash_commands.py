"""What rm and restore say that they did."""


def test_only_links_that_move_are_counted(quiet):
    kept, binned = quiet.save("https://kept.example/"), quiet.save("https://binned.example/")
    assert quiet.cli("rm", binned).stdout == "1 link moved to the trash\n"
    for words in (["--search", "is:trashed", "--yes"], ["--search", "is:trashed"], [binned]):
        assert quiet.cli("rm", *words).stdout == "0 links moved to the trash\n"
    assert quiet.cli("rm", "--dry-run", kept, binned).stdout == "1 link would be moved to the trash\n"
    assert quiet.cli("restore", kept).stdout == "0 links restored\n"
    assert quiet.cli("restore", kept, binned).stdout == "1 link restored\n"
