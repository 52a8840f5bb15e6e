// The files of the worked examples. Most are those of the command's manual.

export { default as guard } from "../../../../examples/chains/guard.csv?raw";
export { default as players } from "../../../../examples/chains/players.csv?raw";
export { default as arcadeLog } from "../../../../examples/logs/arcade.txt?raw";
export { default as bagLog } from "../../../../examples/logs/bag.txt?raw";
export { default as gamesLog } from "../../../../examples/logs/games.csv?raw";
export { default as dive } from "../../../../examples/python/dive.py?raw";
export { default as duel } from "../../../../examples/python/duel.py?raw";
export { default as forge } from "../../../../examples/python/forge.py?raw";
export { default as drops } from "../../../../examples/python/loot_table.py?raw";
export { default as banner } from "../../../../examples/python/pity.py?raw";
export { default as bag } from "../../../../examples/python/seven_bag.py?raw";
export { default as stickers } from "../../../../examples/python/stickers.py?raw";
export { default as history } from "../../../../examples/python/tgm2.py?raw";
export { default as anvil } from "../../../../examples/tables/anvil.csv?raw";
export { default as chest } from "../../../../examples/tables/chest.csv?raw";
export { default as ladder } from "../../../../examples/tables/ladder.csv?raw";
export { default as monsters } from "../../../../examples/tables/monsters.csv?raw";
export { default as typedBag } from "../../samples/bag.ts?raw";
export { default as fight } from "../../samples/fight.js?raw";
export { default as sorted } from "../../samples/sorted.js?raw";

export const weather = ",Sun,Rain\nSun,1-a,a\nRain,b,1-b\n";
export { default as weatherLog } from "../../../../examples/logs/weather.csv?raw";
export { default as waitsLog } from "../../../../examples/logs/waits.txt?raw";
