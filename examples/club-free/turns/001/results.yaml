decisions:
  happened:
    armies: {crown-1: greyshaw, guild-1: ivydale, league-1: larkfield}
    owners: {greyshaw: crown, ivydale: guild, larkfield: league}
sources:
  happened: bot
