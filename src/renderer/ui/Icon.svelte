<script lang="ts" module>
  const PATHS = {
    open: 'M2 13V3.5h4l1.5 1.5H13v2M2 13l2-6h10.5l-2 6z',
    save: 'M3 2.5h8l2.5 2.5v8.5H3zM5.5 2.5v3h4v-3M5.5 13.5v-4h5.5v4',
    export: 'M8 10V2.5M5 5.5l3-3 3 3M3 9v4.5h10V9',
    run: 'M5 3l8 5-8 5z',
    passes: 'M2.5 4h11M2.5 8h5M2.5 12h5M10.5 7.5l3 2.5-3 2.5',
    continue: 'M3.5 3v10M7 3.5L13.5 8 7 12.5z',
    reverse: 'M12.5 3v10M9 3.5L2.5 8 9 12.5z',
    over: 'M2.5 9a5.7 5.7 0 0 1 10.7-1.5M13.5 3.5v4h-4M8 12v1',
    backOver: 'M13.5 9A5.7 5.7 0 0 0 2.8 7.5M2.5 3.5v4h4M8 12v1',
    into: 'M8 2v7.5M5 6.5l3 3 3-3M8 12.5v1',
    out: 'M8 9.5V2M5 5l3-3 3 3M8 12.5v1',
    toCursor: 'M2.5 8h7M6.5 5l3 3-3 3M13 3.5v9',
    pause: 'M5.5 3.5v9M10.5 3.5v9',
    stop: 'M4 4h8v8H4z',
    restart: 'M3.2 6.5A5 5 0 1 1 3.5 10.2M3 2.8v3.7h3.7',
    watch: 'M1.5 8Q8 .5 14.5 8 8 15.5 1.5 8zM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z',
    back: 'M13 8H3M7 4L3 8l4 4',
    forward: 'M3 8h10M9 4l4 4-4 4',
    left: 'M10 4L6 8l4 4',
    right: 'M6 4l4 4-4 4',
    up: 'M4 10l4-4 4 4',
    down: 'M4 6l4 4 4-4',
    close: 'M4 4l8 8M12 4l-8 8',
    add: 'M8 3.5v9M3.5 8h9',
    find: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5l3 3',
    error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6 6l4 4M10 6l-4 4',
    warning: 'M8 2.5l6 11H2zM8 6.5v3M8 11.5v.1',
    info: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 7.5V11M8 5.2v.1',
    keys: 'M1.5 4h13v8h-13zM4 6.7h.1M6.7 6.7h.1M9.3 6.7h.1M12 6.7h.1M5 9.5h6',
    inspector: 'M2 3h12v10H2zM10 3v10',
    record: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM8 7.5v1',
    remark: 'M3 4h10v6.5H8L5.5 13v-2.5H3z',
    copy: 'M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1',
    check: 'M3 8.5l3.5 3.5L13 4.5',
    bug: 'M5 7a3 3 0 0 1 6 0v3a3 3 0 0 1-6 0zM6.5 4.4L5.3 2.5M9.5 4.4l1.2-1.9M5 8.5H2M11 8.5h3M5.2 11L3 13M10.8 11l2.2 2M5 6.5L3 5M11 6.5L13 5',
    dock: 'M2 3h12v10H2zM2 9.5h12',
  }

  export type IconName = keyof typeof PATHS
</script>

<script lang="ts">
  const { name, label }: { name: IconName; label?: string } = $props()
</script>

<svg viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 15px;
    height: 15px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
