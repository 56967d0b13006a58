# SPDX-License-Identifier: GPL-2.0-or-later
# Draws what bench-submit.sh measured. ARG1 has a row for each length of the queue: jobs, then
# microseconds with no plugin, with Lua and with ours. The SVG goes to standard output.
set terminal svg size 720,400 font 'sans-serif,14' background 'white'
set border 3 linecolor '#666666'
set grid ytics linetype 1 linecolor '#e0e0e0'
set tics nomirror out
set key top left Left reverse
set rmargin 12

stats ARG1 using 1 nooutput
longest = STATS_max
set title 'Time to submit one job'
set xlabel 'Jobs in the queue'
set xrange [0:longest]
set ylabel 'Milliseconds (log scale)'
set logscale y

# The two flat lines lie on each other, so the lower one is drawn wide.
last(n) = column(1) == longest ? column(n) / 1000 : NaN
plot ARG1 using 1:($3 / 1000) with linespoints lw 2 pt 5 ps 0.7 lc '#d55e00' \
        title 'Lua filter that counts jobs', \
    '' using 1:($2 / 1000) with lines lw 8 lc '#bbbbbb' title 'No plugin', \
    '' using 1:($4 / 1000) with linespoints lw 2 pt 7 ps 0.7 lc '#0072b2' title 'jobcheck', \
    '' using 1:(last(3)):(sprintf('%.0f ms', $3 / 1000)) with labels left offset 1,0 \
        textcolor '#d55e00' notitle, \
    '' using 1:(last(4)):(sprintf('%.2f ms', $4 / 1000)) with labels left offset 1,0.4 \
        textcolor '#0072b2' notitle, \
    '' using 1:(last(2)):(sprintf('%.2f ms', $2 / 1000)) with labels left offset 1,-0.5 \
        textcolor '#666666' notitle
